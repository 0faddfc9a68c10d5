package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row        //nolint:forbidigo // database/sql's own signature
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) //nolint:forbidigo // as above
}

// transact runs write in a transaction, which fails at once if another is under way.
func (db *DB) transact(ctx context.Context, write func(*sql.Tx) error) error {
	return db.within(ctx, nil, write)
}

// view runs read on one state of the database, whatever is written meanwhile.
func (db *DB) view(ctx context.Context, read func(*sql.Tx) error) error {
	return db.within(ctx, &sql.TxOptions{ReadOnly: true}, read)
}

func (db *DB) within(ctx context.Context, options *sql.TxOptions, do func(*sql.Tx) error) error {
	tx, err := db.sql.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback() // after some errors SQLite has done that already
		return err
	}
	return tx.Commit()
}

// each calls scan on every row of a query's result.
func each(rows *sql.Rows, err error) func(scan func(*sql.Rows) error) error {
	return func(scan func(*sql.Rows) error) error {
		if err != nil {
			return err
		}
		for err == nil && rows.Next() {
			err = scan(rows)
		}
		return errors.Join(err, rows.Err(), rows.Close())
	}
}

// setOf returns the values of a result that has one column.
func setOf[T int64 | string](rows *sql.Rows, err error) (map[T]bool, error) {
	set := map[T]bool{}
	return set, each(rows, err)(func(rows *sql.Rows) error {
		var value T
		err := rows.Scan(&value)
		set[value] = true
		return err
	})
}

// errBusy is a lock that SQLite reports without an error of its own.
var errBusy = errors.New("another process is using it")

// retry tries again while another process holds a lock, for at most patience.
// SQLite's own waiting ignores a context, and does not cover every lock.
func retry(ctx context.Context, patience time.Duration, try func() error) error {
	const pause = 2 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		if err := try(); !Busy(err) || time.Since(start) > patience || ctx.Err() != nil {
			return err
		}
	}
}

// IsDatabaseError reports whether an error came from SQLite.
func IsDatabaseError(err error) bool { return code(err) != codes.SQLITE_OK }

func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

// Busy reports whether an error is a lock that another process holds.
func Busy(err error) bool { return code(err) == codes.SQLITE_BUSY || errors.Is(err, errBusy) }

// Corrupt reports whether an error is damage to a database.
func Corrupt(err error) bool {
	return code(err) == codes.SQLITE_CORRUPT || code(err) == codes.SQLITE_NOTADB
}

// writer runs statements in a transaction, preparing each once, until one fails.
type writer struct {
	ctx      context.Context
	db       *DB
	tx       *sql.Tx
	prepared map[string]*sql.Stmt // closed with the transaction
	err      error
}

// write runs do in a transaction, once it has the lock.
func (db *DB) write(ctx context.Context, do func(*writer)) error {
	return retry(ctx, db.Patience, func() error {
		steady := context.WithoutCancel(ctx) // work that is done is saved, even past a deadline
		return db.transact(steady, func(tx *sql.Tx) error {
			w := &writer{ctx: steady, db: db, tx: tx, prepared: map[string]*sql.Stmt{}}
			do(w)
			return w.err
		})
	})
}

// prepare reports whether a statement is ready to run.
func (w *writer) prepare(query string) bool {
	if w.err == nil && w.prepared[query] == nil {
		w.prepared[query], w.err = w.tx.PrepareContext(w.ctx, query) //nolint:sqlclosecheck // see prepared
	}
	return w.err == nil
}

// exec returns the key of the row that it inserted, if it did.
func (w *writer) exec(query string, args ...any) (key int64) { //nolint:forbidigo // database/sql's own signature
	if w.prepare(query) {
		var result sql.Result
		result, w.err = w.prepared[query].ExecContext(w.ctx, args...)
		if w.err == nil {
			key, w.err = result.LastInsertId()
		}
	}
	return key
}

// number returns the one number that a query gives, or 0 where it gives no row.
func (w *writer) number(query string, args ...any) (n int64) { //nolint:forbidigo // database/sql's own signature
	if w.prepare(query) {
		if err := w.prepared[query].QueryRowContext(w.ctx, args...).Scan(&n); !errors.Is(err, sql.ErrNoRows) {
			w.err = err
		}
	}
	return n
}

// jsonList passes any number of keys as one argument.
func jsonList(keys iter.Seq[int64]) string {
	list, _ := json.Marshal(slices.AppendSeq([]int64{}, keys)) // numbers always can be
	return string(list)
}

// storedTime is a time as it is stored: in Unix nanoseconds, and 0 for none.
type storedTime struct{ *time.Time }

// Value implements driver.Valuer.
func (t storedTime) Value() (driver.Value, error) { return nanos(*t.Time), nil }

// Scan implements sql.Scanner.
func (t storedTime) Scan(value any) error { //nolint:forbidigo // database/sql's own signature
	*t.Time = time.Time{}
	if n, _ := value.(int64); n != 0 {
		*t.Time = time.Unix(0, n)
	}
	return nil
}

func nanos(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixNano()
}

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

// insert adds a row to a table, and returns its key.
func (w *writer) insert(table string, row columns) int64 {
	return w.exec(`INSERT INTO `+table+` (`+row.names()+`) VALUES (?`+strings.Repeat(", ?", len(row)-1)+`)`, row.fields()...)
}

// update changes the row that has a key.
func (w *writer) update(table string, key int64, row columns) {
	w.exec(`UPDATE `+table+` SET (`+row.names()+`) = (?`+strings.Repeat(", ?", len(row)-1)+`) WHERE key = ?`, append(row.fields(), key)...)
}

// fail notes an error, unless there has been one.
func (w *writer) fail(err error) { w.err = cmp.Or(w.err, err) }
