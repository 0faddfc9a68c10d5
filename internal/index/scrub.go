package index

import (
	"database/sql"
	"time"
)

// needScrub notes that text which must not be kept has been deleted.
func (w *writer) needScrub() { w.exec(`INSERT INTO scrubs DEFAULT VALUES`) }

// scrub removes forgotten text, and text that has since been masked, from the three places where it lingers:
// FTS5's older segments, the file's free pages, and the log. The log cannot be emptied while another
// program reads, so the rewrite is noted as done: to begin it again would add the file's size to the log.
func (x *Index) scrub(patience time.Duration) error {
	var last, unwritten sql.NullInt64 // later traces are left for the next time
	err := x.db.QueryRow(`SELECT max(key), max(key) FILTER (WHERE NOT rewritten) FROM scrubs`).Scan(&last, &unwritten)
	if err != nil || !last.Valid {
		return err
	}
	run := func(statement string) func() error {
		return func() error { return transact(x.db, func(w *writer) { w.exec(statement, last) }) }
	}
	steps := []func() error{x.emptyLog, run(`DELETE FROM scrubs WHERE key <= ?`)}
	if unwritten.Valid {
		steps = append([]func() error{x.mergeSegments, x.vacuum, run(`UPDATE scrubs SET rewritten = true WHERE key <= ?`)}, steps...)
	}
	for _, step := range steps {
		if err := retry(patience, step); err != nil {
			return err
		}
	}
	return nil
}

// mergeSegments has FTS5 join what it has written at different times, and drop what was deleted. After
// a first scan of 2,880 sessions that takes a twentieth as long again, and saves each search a tenth.
func (x *Index) mergeSegments() error {
	// Outside a transaction, opening an FTS5 table fails if other processes vacuum meanwhile.
	return transact(x.db, func(w *writer) { w.exec(`INSERT INTO search (search) VALUES ('optimize')`) })
}

func (x *Index) vacuum() error {
	_, err := x.db.Exec(`VACUUM`)
	return err
}

func (x *Index) emptyLog() error {
	var blocked, frames, moved int
	err := x.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &moved)
	if blocked != 0 {
		return errBusy
	}
	return err
}
