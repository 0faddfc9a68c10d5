package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"

	"archie/internal/digest"
	"archie/internal/redact"
)

// Summary is a model's line for a question and its answer, and the tokens that it took.
type Summary struct {
	Line          string
	Input, Output int
}

// SummaryKey is what a summary is stored by.
type SummaryKey struct {
	digest.Pair
	Model string
}

func (k SummaryKey) pair() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(k.Question+"\x00"+k.Answer)))
}

// Summary returns a stored summary, or nil.
func (db *DB) Summary(ctx context.Context, key SummaryKey) (*Summary, error) {
	const query = `SELECT line, input_tokens, output_tokens FROM summaries WHERE pair = ? AND model = ?`
	s := &Summary{}
	err := db.sql.QueryRowContext(ctx, query, key.pair(), key.Model).Scan(&s.Line, &s.Input, &s.Output)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return s, err
}

// KeepSummary stores a summary of something in a session, unless that was forgotten.
func (db *DB) KeepSummary(ctx context.Context, of Name, key SummaryKey, s Summary) error {
	forgotten := false
	err := db.write(ctx, func(w *writer) {
		forgotten = w.forgotten(of)
		if !forgotten {
			w.exec(`INSERT OR REPLACE INTO summaries (pair, model, session, line, input_tokens, output_tokens) VALUES (?, ?, ?, ?, ?, ?)`,
				key.pair(), key.Model, of.hash(), s.Line, s.Input, s.Output)
		}
	})
	if forgotten {
		return errors.New("the session was forgotten; `archie scan --session ID` lets it in again")
	}
	return err
}

// remaskSummaries applies today's redaction to a session's summaries, which reading its transcript cannot make again.
func (w *writer) remaskSummaries(of Name) {
	if w.err != nil {
		return
	}
	lines := map[int64]string{}
	w.err = each(w.tx.QueryContext(w.ctx, `SELECT key, line FROM summaries WHERE session = ?`, of.hash()))(func(row *sql.Rows) error {
		key, line := int64(0), ""
		err := row.Scan(&key, &line)
		lines[key] = line
		return err
	})
	for key, line := range lines {
		w.exec(`UPDATE summaries SET line = ? WHERE key = ?`, redact.String(line, ""), key)
	}
}
