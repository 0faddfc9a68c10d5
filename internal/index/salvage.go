package index

// SQLite's own recovery is an extension of its shell, which the Go driver lacks. Without this file,
// one damaged page would cost every session whose transcript is gone: see TestOneDamagedPageCostsOnlyItsRows.

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"archie/internal/paths"
)

const asideInfix = ".corrupt-"

// SetAside returns the corrupt files that were moved aside.
func SetAside(env paths.Env) (files []string) {
	folder, index := filepath.Split(Path(env))
	entries, _ := os.ReadDir(folder) // unreadable, or "" for want of a home, it shows none
	for _, file := range entries {
		if name := file.Name(); strings.HasPrefix(name, index+asideInfix) && !strings.HasSuffix(name, "-shm") {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files
}

// salvage replaces a corrupt file with a new one that has all that can still be read of it. Where
// only what is derived was damaged, nothing is lost. Else the old file is kept, since it may hold more.
func (x *Index) salvage(damaged fs.FileInfo) error {
	// It has a name that SetAside knows, in case a kill leaves it.
	fresh := fmt.Sprintf("%s%snew-%d-%d", x.path, asideInfix, os.Getpid(), time.Now().UnixNano())
	defer func() { _ = os.Remove(fresh) }() // unless it has taken the old one's place
	whole, err := copyReadable(x.path, fresh)
	if err != nil {
		return fmt.Errorf("it is corrupt, and cannot be copied: %w", err)
	}
	if now, err := os.Stat(x.path); err != nil || !os.SameFile(now, damaged) {
		return nil // another archie was quicker
	}
	aside := x.path + asideInfix + time.Now().UTC().Format("20060102-150405.000000")
	for _, suffix := range []string{"-wal", "-shm", ""} {
		err := os.Rename(x.path+suffix, aside+suffix)
		if err == nil && whole {
			err = os.Remove(aside + suffix)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("it is corrupt, and cannot be moved aside: %w", err)
		}
	}
	if !whole {
		x.warn("the index was corrupt; all that could be read of it is in a new one, and the old one is " + aside)
	}
	return os.Rename(fresh, x.path)
}

// copyReadable makes a database of all that can be read of another, in that one's format, and reports whether that was everything.
func copyReadable(from, to string) (whole bool, err error) {
	if err := create(to); err != nil {
		return false, err
	}
	db, err := dial(to, "mode=rw")
	if err != nil {
		return false, err
	}
	c := &copying{db: db}
	c.run(`PRAGMA journal_mode = WAL`)
	tables := c.attach(from)
	if len(tables) == 0 {
		mended := to + "-header"
		defer func() { _ = os.Remove(mended) }() // it was only for reading
		c.err = cmp.Or(c.err, copyWithHeader(from, mended))
		tables = c.attach(mended)
	}
	whole = c.copyTables(tables)
	return whole, errors.Join(c.err, db.Close())
}

// copyWithHeader copies a file, and gives the copy the first 100 bytes of a sound index. No page can be read without them.
func copyWithHeader(from, to string) error {
	const pageSize, versions, fractions = "\x10\x00", "\x01\x01\x00", "\x40\x20\x20"
	const schemaFormatAt, encodingAt = 47, 59
	var header [100]byte
	copy(header[:], "SQLite format 3\x00"+pageSize+versions+fractions)
	header[schemaFormatAt], header[encodingAt] = 4, 1
	data, err := os.ReadFile(from)
	copy(data, header[:])
	return cmp.Or(err, os.WriteFile(to, data, 0o600))
}

// copying copies from a damaged database, attached as old. Its err is a failure of the new one.
type copying struct {
	db  *sql.DB
	err error
}

// run reports whether a statement succeeded. One that meets damage fails as a whole, and that is no error.
func (c *copying) run(statement string, arguments ...any) bool { //nolint:forbidigo // database/sql's own signature
	_, err := c.db.Exec(statement, arguments...)
	if !corrupt(err) {
		c.err = cmp.Or(c.err, err)
	}
	return err == nil
}

// try runs a statement that needs something which the old file may not have.
func (c *copying) try(statement string) { _, _ = c.db.Exec(statement) }

// attach returns the names of a file's tables, where they can be read.
func (c *copying) attach(path string) (tables []string) {
	c.try(`DETACH old`)
	c.run(`PRAGMA writable_schema = ON`) // with which SQLite reads a file that is shorter than it should be
	if c.run(`ATTACH ? AS old`, uri(path, readOnly(path))) {
		name := ""
		_ = columns{{"name", &name}}.each(c.db, func() { tables = append(tables, name) }, `old.sqlite_schema WHERE type = 'table'`) // damaged, it has fewer
	}
	return tables
}

// worthSaving are the tables, of any format, that cannot be made again.
var worthSaving = []string{"sessions", "messages", "asks", "summaries", "forgotten", "excluded", "dismissed"}

// copyTables tells the old file's format by its tables, since the header that says so may be lost.
func (c *copying) copyTables(tables []string) (whole bool) {
	found := format
	switch {
	case slices.Contains(tables, "dismissed"):
		found = 2
	case slices.Contains(tables, "forgotten"):
		found = 1
	default:
		c.run(schema)
	}
	whole = len(tables) > 0
	for _, table := range worthSaving {
		if !slices.Contains(tables, table) {
			continue
		}
		if found < format {
			c.run(`CREATE TABLE main.` + table + ` AS SELECT * FROM old.` + table + ` LIMIT 0`)
		}
		verdict := ""
		err := c.db.QueryRow(`PRAGMA old.quick_check(` + table + `)`).Scan(&verdict)
		whole = whole && err == nil && verdict == "ok"
		c.copyTable(table)
	}
	if len(tables) > 0 {
		c.adoptOrphans(found)
	}
	if found == format {
		c.run(`UPDATE main.sessions SET fingerprint = ''`) // so that the next refresh fills the search table
	}
	c.run(fmt.Sprintf(`PRAGMA main.user_version = %d`, found))
	return whole
}

// copyTable copies a range of rows at a time. A range that meets damage is
// halved, until what is left out is only the rows on damaged pages.
func (c *copying) copyTable(table string) {
	const mostSessions = 1 << 24
	condition, last := `rowid BETWEEN ? AND ?`, rowKey(mostSessions, 0)-1
	if table == "forgotten" { // it has no rowid, so its ranges are of the first digits of its hashes
		condition, last = `hash BETWEEN printf('%03x', ?) AND printf('%03xg', ?)`, 0xfff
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
func (c *copying) adoptOrphans(found int) {
	const known = `(SELECT key FROM main.sessions)`
	insert, values, session := `INSERT INTO main.sessions (key, agent, id, gone`, `1`, `key >> 32`
	if found < format { // its copied tables have no defaults
		insert, values, session = insert+`, alias, path, modified, size, subagent, dir, title, ended`, values+`, '', '', 0, 0, 0, '', '', 0`, `session`
	}
	if found == 2 {
		insert, values = insert+`, part, fallback, revision, damage, scripted, admitted`, values+`, 0, 0, 0, 0, 0, 0`
	}
	c.try(insert + `) SELECT rowid, agent, id, ` + values + ` FROM old.sessions INDEXED BY sqlite_autoindex_sessions_1 WHERE +rowid NOT IN ` + known + ` ORDER BY agent, id`)
	c.run(insert + `) SELECT orphan, 'unknown', 'salvaged-' || orphan, ` + values +
		` FROM (SELECT ` + session + ` AS orphan FROM main.asks UNION SELECT ` + session + ` FROM main.messages) WHERE orphan NOT IN ` + known)
}
