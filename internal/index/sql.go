package index

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// querier is a database or a transaction.
type querier interface {
	QueryRow(query string, args ...any) *sql.Row        //nolint:forbidigo // database/sql's own signature
	Query(query string, args ...any) (*sql.Rows, error) //nolint:forbidigo // as above
}

// view runs read on one state of the database, whatever is written meanwhile.
func view(db *sql.DB, read func(*sql.Tx) error) error {
	return within(db, &sql.TxOptions{ReadOnly: true}, read)
}

func within(db *sql.DB, options *sql.TxOptions, do func(*sql.Tx) error) error {
	tx, err := db.BeginTx(context.Background(), options)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback() // after some errors SQLite has done that already
		return err
	}
	return tx.Commit()
}

// retry tries again while another process holds a lock, for at most patience. SQLite's own waiting does not cover every lock.
func retry(patience time.Duration, try func() error) error {
	const pause = 2 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		if err := try(); !busy(err) || time.Since(start) > patience {
			return err
		}
	}
}

// errBusy is a lock that SQLite reports without an error of its own.
var errBusy = errors.New("another process is using it")

func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func isDatabaseError(err error) bool { return code(err) != codes.SQLITE_OK }
func busy(err error) bool            { return code(err) == codes.SQLITE_BUSY || errors.Is(err, errBusy) }
func corrupt(err error) bool {
	return code(err) == codes.SQLITE_CORRUPT || code(err) == codes.SQLITE_NOTADB
}

// writer runs statements in a transaction, preparing each once, until one fails.
type writer struct {
	*sql.Tx
	prepared map[string]*sql.Stmt // closed with the transaction
	err      error
}

// write runs do in a transaction, once it has the lock.
func (x *Index) write(do func(*writer)) error {
	return retry(x.patience(), func() error { return transact(x.db, do) })
}

// transact runs do in a transaction, which fails at once if another is under way.
func transact(db *sql.DB, do func(*writer)) error {
	return within(db, nil, func(tx *sql.Tx) error {
		w := &writer{Tx: tx, prepared: map[string]*sql.Stmt{}}
		do(w)
		return w.err
	})
}

// exec returns the key of the row that it inserted, if it did.
func (w *writer) exec(query string, args ...any) (key int64) { //nolint:forbidigo // database/sql's own signature
	if w.err == nil && w.prepared[query] == nil {
		w.prepared[query], w.err = w.Prepare(query) //nolint:sqlclosecheck // see prepared
	}
	var result sql.Result
	if w.err == nil {
		result, w.err = w.prepared[query].Exec(args...)
	}
	if w.err == nil {
		key, w.err = result.LastInsertId()
	}
	return key
}

// put adds a row to a table, in place of any that has its key, and returns that.
func (w *writer) put(table string, row columns) int64 {
	return w.exec(`REPLACE INTO `+table+` (`+row.names()+`) VALUES (?`+strings.Repeat(", ?", len(row)-1)+`)`, row.fields()...)
}

// fail notes an error, unless there has been one.
func (w *writer) fail(err error) { w.err = cmp.Or(w.err, err) }

// column is a column's name, and a pointer to the field that holds its value.
type column struct {
	name  string
	field driver.Value
}

// columns are listed once for each table, and serve both to read and to write it.
type columns []column

func (list columns) names() string {
	names := make([]string, len(list))
	for i, c := range list {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

func (list columns) fields() []any { //nolint:forbidigo // database/sql's own signature
	fields := make([]any, len(list)) //nolint:forbidigo // as above
	for i, c := range list {
		fields[i] = c.field
	}
	return fields
}

// each reads the rows that a query gives from its FROM on into the columns' fields, and calls found after each.
func (list columns) each(db querier, found func(), from string, args ...any) error { //nolint:forbidigo // database/sql's own signature
	rows, err := db.Query(`SELECT `+list.names()+` FROM `+from, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err has what that could say
	for fields := list.fields(); rows.Next(); {
		if err := rows.Scan(fields...); err != nil {
			return errors.Join(err, rows.Err())
		}
		found()
	}
	return rows.Err()
}

// inList is the condition that a value is among those of a jsonList.
const inList = ` IN (SELECT value FROM json_each(?))`

// jsonList passes any number of values as one argument.
func jsonList[T int64 | string](values []T) string {
	list, _ := json.Marshal(append([]T{}, values...)) // numbers and strings always can be
	return string(list)
}

// keysIn returns a map's keys as a jsonList.
func keysIn[Row *Session | *Ask | *candidate](rows map[int64]Row) string {
	return jsonList(slices.Sorted(maps.Keys(rows)))
}

// storedTime is a time as it is stored: in Unix nanoseconds, and 0 for none.
type storedTime struct{ *time.Time }

// Value implements driver.Valuer.
func (t storedTime) Value() (driver.Value, error) { return nanos(*t.Time), nil }

// Scan implements sql.Scanner.
func (t storedTime) Scan(value any) error { //nolint:forbidigo // database/sql's own signature
	*t.Time = time.Time{}
	if n, _ := value.(int64); n != 0 {
		*t.Time = time.Unix(0, n).UTC()
	}
	return nil
}

func nanos(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixNano()
}
