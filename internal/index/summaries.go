package index

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"archie/internal/redact"
	"archie/internal/transcript"
)

// Summary is a model's line for a question and its answer, and the tokens that it took.
type Summary struct {
	Line          string
	Input, Output int
}

// SummaryKey is what a summary is stored by.
type SummaryKey struct{ Question, Answer, Model string }

func (k SummaryKey) pair() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(k.Question+"\x00"+k.Answer)))
}

// Summary returns a stored summary, or nil.
func (x *Index) Summary(ctx context.Context, key SummaryKey) (*Summary, error) {
	if x.file == nil {
		return nil, nil
	}
	const query = `SELECT line, input_tokens, output_tokens FROM summaries WHERE pair = ? AND model = ?`
	s := &Summary{}
	err := x.file.db.QueryRowContext(ctx, query, key.pair(), key.Model).Scan(&s.Line, &s.Input, &s.Output)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return s, err
}

// KeepSummary stores a summary. Its session is indexed too, if it was not, so
// that every way of forgetting finds it.
func (x *Index) KeepSummary(ctx context.Context, of transcript.Ref, key SummaryKey, s Summary) error {
	const patience = 10 * time.Second // it was paid for
	if x.unwritable != nil {
		return x.explained(&fileError{x.unwritable})
	}
	var unindexed *change
	if !slices.ContainsFunc(x.file.sessions, func(s *Session) bool { return s.Is(of) }) {
		o := x.read(of)
		if unindexed = o.change; o.err != nil {
			return o.err
		}
	}
	forgotten := false
	err := retry(ctx, patience, func() error {
		return x.file.write(ctx, func(w *writer) {
			if forgotten = w.forgotten(of); forgotten {
				return
			}
			if unindexed != nil {
				w.apply(unindexed)
			}
			w.exec(`INSERT OR REPLACE INTO summaries (pair, model, session, line, input_tokens, output_tokens) VALUES (?, ?, ?, ?, ?, ?)`,
				key.pair(), key.Model, nameOf(of).hash(), s.Line, s.Input, s.Output)
		})
	})
	switch {
	case err == nil && forgotten:
		return errors.New("the session was forgotten; `archie scan --session ID` lets it in again")
	case err == nil && unindexed != nil:
		err = x.file.loadSessions(ctx)
	}
	return x.explained(err)
}

// remaskSummaries applies today's redaction to a session's summaries, which reading its transcript cannot make again.
func (w *writer) remaskSummaries(of transcript.Ref) {
	if w.err != nil {
		return
	}
	lines := map[int64]string{}
	w.err = each(w.tx.QueryContext(w.ctx, `SELECT key, line FROM summaries WHERE session = ?`, nameOf(of).hash()))(func(row *sql.Rows) error {
		key, line := int64(0), ""
		err := row.Scan(&key, &line)
		lines[key] = line
		return err
	})
	for key, line := range lines {
		w.exec(`UPDATE summaries SET line = ? WHERE key = ?`, redact.String(line, ""), key)
	}
}
