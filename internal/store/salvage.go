package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const asideInfix = ".corrupt-"

// Salvage replaces a corrupt file with a new one that has all that can still be
// read of it. Where only the search tables were damaged, nothing is lost. Else
// the old file is kept, since it may hold more, and Salvage returns its new name.
func (f *File) Salvage(ctx context.Context, path string) (aside string, err error) {
	fresh := fmt.Sprintf("%s.new-%d-%d", path, os.Getpid(), time.Now().UnixNano())
	defer func() { _ = os.Remove(fresh) }() // unless it has taken the old one's place
	if err := create(fresh); err != nil {
		return "", err
	}
	db, err := copyOf(ctx, path, fresh, "mode=rw")
	if err != nil {
		return "", fmt.Errorf("it is corrupt, and cannot be copied: %w", err)
	}
	db.Close()
	if now, err := os.Stat(path); err != nil || !os.SameFile(now, f.found) {
		return "", nil // another archie was quicker
	}
	aside = path + asideInfix + time.Now().UTC().Format("20060102-150405.000000")
	for _, suffix := range []string{"-wal", "-shm", ""} {
		err := os.Rename(path+suffix, aside+suffix)
		if err == nil && db.whole {
			err = os.Remove(aside + suffix)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("it is corrupt, and cannot be moved aside: %w", err)
		}
	}
	if db.whole {
		aside = ""
	}
	return aside, os.Rename(fresh, path)
}

// SetAside returns the corrupt files that were moved aside from path.
func SetAside(path string) (files []string) {
	folder, _ := os.ReadDir(filepath.Dir(path)) // unreadable, it shows none
	for _, file := range folder {
		if name := file.Name(); strings.Contains(name, asideInfix) && !strings.HasSuffix(name, "-shm") {
			files = append(files, filepath.Join(filepath.Dir(path), name))
		}
	}
	return files
}

// copyOf makes a database of today's format out of all that can be read of the file at from.
// Its sessions are all outdated, so the next refresh fills its search tables.
func copyOf(ctx context.Context, from, path, parameters string) (*DB, error) {
	db, err := connect(path, parameters)
	if err != nil {
		return nil, err
	}
	c := &copying{ctx: ctx, db: db}
	c.run(`PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF`)
	c.copyTables(from)
	c.run(`PRAGMA foreign_keys = ON`)
	err = cmp.Or(c.err, db.migrate(ctx))
	if err == nil {
		c.run(`UPDATE sessions SET rules = ''; UPDATE asks SET hash = 0; UPDATE messages SET hash = 0`)
		err = cmp.Or(c.err, db.Reload(ctx))
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// copying copies from a damaged database, attached as old. Its err is a failure of the new one.
type copying struct {
	ctx context.Context
	db  *DB
	err error
}

// run reports whether a statement succeeded. One that meets damage fails as a whole, and that is no error.
func (c *copying) run(statement string, arguments ...any) bool { //nolint:forbidigo // database/sql's own signature
	_, err := c.db.sql.ExecContext(c.ctx, statement, arguments...)
	if !Corrupt(err) {
		c.err = cmp.Or(c.err, err)
	}
	return err == nil
}

// copyTables makes the tables of the old file's own format, and fills all but the search tables.
func (c *copying) copyTables(from string) {
	// With writable_schema, SQLite reads a file that is shorter than it should be.
	defer c.run(`PRAGMA writable_schema = OFF`)
	if !c.run(`PRAGMA writable_schema = ON`) || !c.run(`ATTACH ? AS old`, uri(from, readOnly(from))) {
		return
	}
	format := 0
	_ = c.db.sql.QueryRowContext(c.ctx, `PRAGMA old.user_version`).Scan(&format) // unreadable, it has nothing to give
	format = min(max(0, format), len(migrations))
	c.run(`DETACH old`) // or the migrations would see its tables
	c.run(strings.Join(migrations[:format], ";") + fmt.Sprintf("; PRAGMA user_version = %d", format))
	c.run(`PRAGMA writable_schema = ON`)
	c.run(`ATTACH ? AS old`, uri(from, readOnly(from)))
	defer c.run(`DETACH old`)

	const ordinary = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'`
	tables, err := setOf[string](c.db.sql.QueryContext(c.ctx, ordinary))
	c.err = cmp.Or(c.err, err)
	c.db.whole = format > 0
	for _, table := range slices.Sorted(maps.Keys(tables)) {
		verdict := ""
		err := c.db.sql.QueryRowContext(c.ctx, `PRAGMA old.quick_check(`+table+`)`).Scan(&verdict)
		c.db.whole = c.db.whole && err == nil && verdict == "ok"
		c.copyTable(table)
	}
	for table, index := range secondCopies {
		if tables[table] {
			c.try(`INSERT OR IGNORE INTO main.` + table + ` SELECT * FROM old.` + table + ` INDEXED BY ` + index)
		}
	}
	if format > 0 {
		c.adoptOrphans()
	}
}

// secondCopies are the indexes that hold all of a table's columns, for the tables that hold a person's own choices.
var secondCopies = map[string]string{
	"forgotten": "forgotten_by_repo ORDER BY repo",
	"excluded":  "sqlite_autoindex_excluded_1 ORDER BY repo",
	"dismissed": "sqlite_autoindex_dismissed_1 ORDER BY ask",
}

// try runs a statement that needs something which the old file may not have.
func (c *copying) try(statement string) bool {
	_, err := c.db.sql.ExecContext(c.ctx, statement)
	return err == nil
}

// copyTable copies a range of rows at a time. A range that meets damage is
// halved, until what is left out is only the rows on damaged pages.
func (c *copying) copyTable(table string) {
	condition, last := `rowid BETWEEN ? AND ?`, int64(math.MaxInt32)
	if table == "forgotten" { // it has no rowid, so its ranges are of the first digits of its hashes
		condition, last = `hash BETWEEN printf('%03x', ?) AND printf('%03xg', ?)`, 0xfff
	}
	if !c.try(`SELECT 1 FROM old.` + table + ` LIMIT 0`) {
		return // the schema has lost it
	}
	statement := `INSERT OR IGNORE INTO main.` + table + ` SELECT * FROM old.` + table + ` WHERE ` + condition
	failures := 0 // in a row
	var copyRange func(low, high int64)
	copyRange = func(low, high int64) {
		if c.err != nil || c.run(statement, low, high) {
			failures = 0
			return
		}
		failures++
		// A table whose first page is damaged fails everywhere, so a long run of failures gives up ever wider ranges.
		const patience = 64
		if middle := low + (high-low)/2; (high-low)>>(failures/patience) > 0 {
			copyRange(low, middle)
			copyRange(middle+1, high)
		}
	}
	copyRange(0, last)
}

// adoptOrphans makes a session for the asks and messages whose own was on a damaged page.
// The table's index may still have its name. With no path, it is found again only if it is listed.
func (c *copying) adoptOrphans() {
	const insert = `INSERT OR IGNORE INTO main.sessions (key, agent, id, alias, path, modified, size, rules, gone, subagent, dir, title, ended) `
	const rest = `, '', '', 0, 0, '', 1, 0, '', '', 0 FROM `
	c.try(insert + `SELECT rowid, agent, id` + rest + `old.sessions INDEXED BY sqlite_autoindex_sessions_1 ORDER BY agent, id`)
	c.run(insert + `SELECT session, 'unknown', 'salvaged-' || session` + rest + `(SELECT session FROM main.asks UNION SELECT session FROM main.messages)`)
}
