package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"archie/internal/digest"
	"archie/internal/prose"
)

// Search is a query in a person's own words.
type Search struct {
	Words     string
	Since     time.Time // by the question's time
	Favourite *Session  // whose matches come first; may be nil
}

// mostTerms bounds the time that a pasted page takes.
const mostTerms = 64

// Search returns the asks that match well, best first. FTS5 says in which
// fields of which asks each term is, and rank.go what that is worth.
func (r *Reader) Search(ctx context.Context, q Search) ([]*Hit, error) {
	terms := subject(prose.SearchTerms(q.Words))
	if len(terms) == 0 {
		terms = prose.SearchTerms(q.Words)
	}
	size, err := r.size(ctx)
	if err != nil {
		return nil, err
	}
	ranks := newRanking(size, len(r.parts))
	for _, term := range terms[:min(len(terms), mostTerms)] {
		found, err := r.occurrences(ctx, term)
		if err != nil {
			return nil, err
		}
		ranks.add(term, found)
	}
	var hits []*Hit
	for i, p := range r.parts {
		good := ranks.good(i)
		found, err := p.hits(ctx, keyIn, jsonList(maps.Keys(good)))
		if err != nil {
			return nil, err
		}
		for _, h := range found {
			h.score, h.matched = good[h.key].score(h), good[h.key].terms
			if q.Since.IsZero() || !h.Asked.Time.Before(q.Since) {
				hits = append(hits, h)
			}
		}
	}
	hits = nearBest(withoutCopies(hits, q.Favourite))
	later := func(h *Hit) int {
		if h.Session == q.Favourite {
			return 0
		}
		return 1
	}
	slices.SortFunc(hits, func(a, b *Hit) int {
		return cmp.Or(later(a)-later(b), cmp.Compare(b.score, a.score), newestFirst(a, b))
	})
	return hits, nil
}

// size is the number of asks, in view or not.
func (r *Reader) size(ctx context.Context) (total int, err error) {
	for _, p := range r.parts {
		var n int
		if err := p.tx.QueryRowContext(ctx, `SELECT count(*) FROM asks`).Scan(&n); err != nil {
			return 0, err
		}
		total += n
	}
	return total, nil
}

// occurrence is a term in an ask.
type occurrence struct {
	key    int64
	fields uint8 // a bit for each
}

// occurrences returns, part by part, the asks that have a term. One that none
// has is taken for the start of a word: it may be short for it, or still being typed.
func (r *Reader) occurrences(ctx context.Context, term string) ([][]occurrence, error) {
	const shortestStart = 3 // bytes, so one Chinese character
	// A term is only letters and digits. The quotes keep it from being one of FTS5's operators.
	found, err := r.matching(ctx, `"`+term+`"`)
	if err == nil && count(found) == 0 && len(term) >= shortestStart {
		return r.matching(ctx, `"`+term+`"*`)
	}
	return found, err
}

func (r *Reader) matching(ctx context.Context, expression string) ([][]occurrence, error) {
	found := make([][]occurrence, len(r.parts))
	for i, p := range r.parts {
		// One string of them all costs a fraction of a row for each. FTS5 gives them in order.
		var rowids sql.NullString
		err := p.tx.QueryRowContext(ctx, `SELECT group_concat(rowid, ' ') FROM search WHERE search MATCH ?`, expression).Scan(&rowids)
		if err != nil {
			return nil, err
		}
		for number := range strings.FieldsSeq(rowids.String) {
			rowid, _ := strconv.ParseInt(number, 10, 64) // SQLite wrote it
			if n := len(found[i]); n == 0 || found[i][n-1].key != rowid/fields {
				found[i] = append(found[i], occurrence{key: rowid / fields})
			}
			found[i][len(found[i])-1].fields |= 1 << (rowid % fields)
		}
	}
	return found, nil
}

func count(found [][]occurrence) (n int) {
	for _, inPart := range found {
		n += len(inPart)
	}
	return n
}

// The fields in which an ask is searched.
const (
	inQuestion = iota
	inPrompt   // the message that the question is in
	inExcerpt
	inAnswer // the message that it points to
	fields
)

// searchedLength is how many characters of a message are searched.
const searchedLength = 20_000

// document is an ask's terms, field by field, with spaces between them.
type document struct {
	terms         [fields]string
	questionTerms int
}

func documentsOf(r *digest.Record) []document {
	type speaker struct {
		seq    int
		byUser bool
	}
	said := make(map[speaker]string, len(r.Said))
	for _, m := range r.Said {
		said[speaker{m.Seq, m.ByUser}] = strings.Join(subject(prose.SearchTerms(prose.Head(m.Text, searchedLength))), " ")
	}
	documents := make([]document, len(r.Asks))
	for i := range r.Asks {
		ask, d := &r.Asks[i], &documents[i]
		// A question keeps its small words, since it may have no others.
		question := prose.SearchTerms(ask.Context + " " + ask.Question)
		d.terms[inQuestion] = strings.Join(question, " ")
		d.questionTerms = len(subject(question))
		d.terms[inPrompt] = said[speaker{ask.Asked.Seq, ask.ByUser}]
		if ask.Excerpt != "" {
			d.terms[inExcerpt] = strings.Join(subject(prose.SearchTerms(ask.Excerpt)), " ")
			d.terms[inAnswer] = said[speaker{ask.Pointer.Seq, !ask.ByUser}]
		}
	}
	return documents
}

// subject removes the small words from terms, in place.
func subject(terms []string) []string { return slices.DeleteFunc(terms, prose.SmallWord) }
