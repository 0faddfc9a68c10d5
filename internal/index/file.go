package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"

	"archie/internal/paths"
)

// Path returns where the index is kept, or "" where there is no home folder.
func Path(env paths.Env) string {
	data := env.XDG("XDG_DATA_HOME", ".local", "share")
	if data == "" {
		return ""
	}
	return filepath.Join(data, "archie", "index.db")
}

// NewerError is an index that a later archie wrote. It is left as it is.
type NewerError struct {
	Path   string
	Format int
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("the index at %s has format %d, which is newer than this archie knows (%d).\n"+
		"Upgrade archie, or set XDG_DATA_HOME to another folder. The file was not changed.", e.Path, e.Format, format)
}

func (x *Index) openFile() error {
	if err := create(x.path); err != nil {
		return err
	}
	x.file, _ = os.Stat(x.path) // without it, a corrupt file is not moved aside
	os.SameFile(x.file, x.file) // Windows looks up which file it is only when first asked, and by then it may be another
	return retry(x.patience(), func() error { return x.connect(x.path, "mode=rw") })
}

// connect makes a database the index's own, once its format is up to date.
func (x *Index) connect(path, parameters string) error {
	db, err := dial(path, parameters)
	if err != nil {
		return err
	}
	return x.adopt(db)
}

func (x *Index) adopt(db *sql.DB) error {
	if err := x.migrate(db); err != nil {
		_ = db.Close() // nothing was written
		return err
	}
	x.close()
	x.db = db
	return nil
}

// dial opens a database as it is, with SQLite's URI parameters.
func dial(path, parameters string) (*sql.DB, error) {
	// In WAL mode, NORMAL can lose the last transactions to a power cut but never half of one.
	db, err := sql.Open("sqlite", uri(path, parameters+"&_txlock=immediate&_pragma=synchronous(NORMAL)"))
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// widen lets several goroutines use the file at once, until narrow is called.
func (x *Index) widen(connections int) (narrow func()) {
	db := x.db
	if !x.inMemory { // where each connection would be a database of its own
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
	}
	return func() { db.SetMaxOpenConns(1) }
}

func uri(path, parameters string) string {
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters}
	return name.String()
}

// readOnly returns the parameters that open a file where nothing can be written. Reading beside
// a log takes a file that cannot be made there. Without a log, the index is whole as it stands.
func readOnly(path string) string {
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return "mode=ro"
	}
	return "immutable=1"
}

// moveToMemory leaves the file alone from now on. The database in memory starts as a copy of it, if that is wanted and can be had.
func (x *Index) moveToMemory(copied bool) error {
	if x.inMemory {
		return nil
	}
	db, err := dial("", "mode=memory")
	if err != nil {
		return err
	}
	if copied && x.path != "" && restore(db, uri(x.path, "mode=ro")) != nil {
		_ = restore(db, uri(x.path, readOnly(x.path))) // without it, the transcripts answer alone
	}
	x.inMemory = true
	return x.adopt(db)
}

// restore fills a database with the pages of another.
func restore(db *sql.DB, from string) error {
	connection, err := db.Conn(context.Background())
	if err != nil {
		return err
	}
	err = connection.Raw(func(driver any) error { //nolint:forbidigo // database/sql's own signature
		backup, err := driver.(interface {
			NewRestore(string) (*sqlite.Backup, error)
		}).NewRestore(from)
		if err != nil {
			return err
		}
		_, err = backup.Step(-1)
		return errors.Join(err, backup.Finish())
	})
	return errors.Join(err, connection.Close())
}

// create makes the file for its owner alone, before SQLite would make it for
// everybody. SQLite gives its log the same permissions.
func create(path string) error {
	if path == "" {
		return errNoHome
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// An existing file is never opened here: closing it would drop the locks that SQLite holds in this process.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	}
	if info, missing := os.Stat(path); missing == nil {
		if info.Mode().Perm()&0o077 != 0 && info.Mode().IsRegular() {
			_ = os.Chmod(path, info.Mode().Perm()&0o700) // not every file system has permissions
		}
		return nil
	}
	return err
}

var errNoHome = errors.New("there is no home folder")
