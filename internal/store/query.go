package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// Search is a query in a person's own words.
type Search struct {
	Words     string
	Since     time.Time      // by when the question was asked, or the passage said
	Favourite transcript.Ref // the session whose results come first, if any
}

// Query is a search whose words have been looked up.
type Query struct {
	Search
	Corrected string // the words searched for, where their spelling was mended

	terms []term
	small []term // its small words, which only questions are searched for
}

// term is one word of a query.
type term struct {
	stem   string
	start  bool // the word is nowhere whole, but is the start of one: it may be short for it, or still being typed
	known  bool // it is somewhere in the index
	mended bool
	small  bool
}

// expression is the term in FTS5's syntax. A stem is only letters and digits, and the quotes keep it from being an operator.
func (t term) expression() string {
	if t.start {
		return `"` + t.stem + `"*`
	}
	return `"` + t.stem + `"`
}

// subject removes the small words from a list, in place.
func subject(words []string) []string { return slices.DeleteFunc(words, lang.IsStopWord) }

// joinedStems is some words as a search table holds them.
func joinedStems(words []string) string {
	var b strings.Builder
	for _, word := range words {
		b.WriteString(lang.Stem(word))
		b.WriteByte(' ')
	}
	return b.String()
}

const (
	mostTerms     = 64 // bounds the time that a pasted page takes
	mostMended    = 6  // likewise
	shortestStart = 3  // bytes, so one Chinese character
)

// Query looks up the words of a search, and mends those that are nowhere in the index.
func (r *Reader) Query(ctx context.Context, search Search) (*Query, error) {
	q, tried, mended := &Query{Search: search}, 0, map[string]string{}
	all := prose.SearchTerms(search.Words)
	words := subject(slices.Clone(all))
	switch {
	case len(words) == 0:
		words = all
	case len(all) <= fewTerms: // among a few key words, even a small one was chosen
		for _, word := range slices.DeleteFunc(all, func(word string) bool { return !lang.IsStopWord(word) }) {
			q.small = append(q.small, term{stem: lang.Stem(word), known: true, small: true})
		}
	}
	for _, word := range words[:min(len(words), mostTerms)] {
		candidates := []term{{stem: lang.Stem(word)}}
		if len(word) >= shortestStart {
			candidates = append(candidates, term{stem: lang.Stem(word), start: true})
		}
		at, err := r.firstKnown(ctx, candidates)
		t := candidates[max(0, at)]
		t.known = at >= 0
		// A part of a name, or all its parts as one, is no word that the person spelt.
		if err == nil && !t.known && tried < mostMended && slices.Contains(typedWords(search.Words), word) {
			tried++
			mended[word], err = r.mend(ctx, word)
		}
		if err != nil {
			return nil, err
		}
		if mended[word] != "" {
			t = term{stem: lang.Stem(mended[word]), known: true, mended: true}
			q.Corrected = corrected(search.Words, mended)
		}
		if !slices.ContainsFunc(q.terms, func(other term) bool { return other.stem == t.stem }) {
			q.terms = append(q.terms, t)
		}
	}
	return q, nil
}

// firstKnown returns the first of some terms that is anywhere in the index, or -1.
func (r *Reader) firstKnown(ctx context.Context, terms []term) (int, error) {
	const query = `SELECT EXISTS (SELECT 1 FROM search WHERE search MATCH ?1) OR EXISTS (SELECT 1 FROM said WHERE said MATCH ?1)`
	for i, t := range terms {
		for _, v := range r.views {
			var known bool
			if err := v.tx.QueryRowContext(ctx, query, t.expression()).Scan(&known); err != nil || known {
				return i, err
			}
		}
	}
	return -1, nil
}

// mend returns the word in the index that a misspelt one most likely means, or "".
// That is the one that most messages have, among those of the likeliest kind of slip.
func (r *Reader) mend(ctx context.Context, word string) (best string, err error) {
	const query = `SELECT key, (SELECT count(*) FROM (SELECT 1 FROM said WHERE said MATCH '"' || value || '"' LIMIT 1000)) FROM json_each(?)`
	for _, spellings := range prose.Respellings(word) {
		stems := make([]string, len(spellings))
		for i, spelling := range spellings {
			stems[i] = lang.Stem(spelling)
		}
		list, _ := json.Marshal(stems) // strings always can be
		most := 0
		for _, v := range r.views {
			err := each(v.tx.QueryContext(ctx, query, string(list)))(func(rows *sql.Rows) error {
				var i, messages int
				err := rows.Scan(&i, &messages)
				if messages > most {
					best, most = spellings[i], messages
				}
				return err
			})
			if err != nil {
				return "", err
			}
		}
		if best != "" {
			break
		}
	}
	return best, nil
}

// typedWords returns the words of a query as they were typed, in lower case.
func typedWords(words string) []string {
	return strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,?!"'()`, r) })
}

func corrected(words string, mended map[string]string) string {
	list := typedWords(words)
	for i, word := range list {
		list[i] = cmp.Or(mended[word], word)
	}
	return strings.Join(list, " ")
}

// precedence orders the results of sessions: the favourite's first, and scripted ones' last.
func (q *Query) precedence(s *Session) int {
	switch {
	case s.Is(q.Favourite):
		return 0
	case s.Scripted:
		return 2
	}
	return 1
}

func (q *Query) inTime(t time.Time) bool { return q.Since.IsZero() || !t.Before(q.Since) }

// rowids returns the rows of a search table that match an expression, in order.
func (v view) rowids(ctx context.Context, table, expression string) (rowids []int64, err error) {
	var list sql.NullString // one string of them all costs a fraction of a row for each
	err = v.tx.QueryRowContext(ctx, `SELECT group_concat(rowid, ' ') FROM `+table+` WHERE `+table+` MATCH ?`, expression).Scan(&list)
	for number := range strings.FieldsSeq(list.String) {
		rowid, _ := strconv.ParseInt(number, 10, 64) // SQLite wrote it
		rowids = append(rowids, rowid)
	}
	return rowids, err
}
