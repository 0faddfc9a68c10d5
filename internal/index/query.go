package index

// A query is any string. Its words are looked up one by one, so that none reaches FTS5 unquoted.
//
//	why is "connection pool" slow     the words connection, pool and slow; the first two must stand together
//	dry-run                           dry and run, either of which dryrun stands for too
//	datab                             nowhere whole, so the start of a word
//	cahcing                           nor that, so a slip for one that is there

import (
	"cmp"
	"database/sql"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
)

const (
	mostWords     = 64 // bounds the time that a pasted page takes
	mostMended    = 6  // likewise
	shortestStart = 3  // bytes, so one Chinese character

	// unseenTurns are added to the count, so that in a new index a word that every turn has still weighs something.
	unseenTurns = 20
	// strayPair is what is left of the weight of a pair of characters that no turn has. Most such lie across two words.
	strayPair = 0.3
)

// word is one word of a query.
type word struct {
	typed  string
	stems  []string // those that the index has; one that ends in "*" is the start of a stem
	turns  []int64  // that have it
	weight float64  // greater, the fewer those are
}

// query is a search whose words have been looked up.
type query struct {
	tx        *sql.Tx
	words     []word
	phrases   []string // in FTS5's syntax
	corrected string   // the words searched for, where their spelling was mended
	rarest    float64  // the weight of a word that only one turn has
	err       error
}

func newQuery(tx *sql.Tx, text string) *query {
	q, turns := &query{tx: tx, phrases: phrasesOf(text)}, 0.0
	q.err = tx.QueryRow(`SELECT count(*) FROM turns`).Scan(&turns)
	weightOf := func(having int) float64 { return math.Log((turns + unseenTurns) / (float64(having) + 0.5)) }
	q.rarest = weightOf(1)
	typed, mended := typedWords(text), map[string]string{}
	for _, w := range wordsOf(text) {
		q.lookUp(&w, w.stems)
		if w.turns == nil && len(w.typed) >= shortestStart {
			q.lookUp(&w, []string{w.typed + "*"})
		}
		// A part of a name is no word that the person spelt.
		if w.turns == nil && len(mended) < mostMended && slices.Contains(typed, w.typed) {
			mended[w.typed] = q.mend(w.typed)
			if mended[w.typed] != "" {
				q.lookUp(&w, lang.Stems(mended[w.typed]))
				q.corrected = corrected(typed, mended)
			}
		}
		w.weight = weightOf(max(1, len(w.turns)))
		if first, _ := utf8.DecodeRuneInString(w.typed); w.turns == nil && lang.Unspaced(first) {
			w.weight *= strayPair
		}
		q.words = append(q.words, w)
	}
	return q
}

// wordsOf returns a query's words, each once and with every stem that it could have. Grammar counts only where there is nothing else.
func wordsOf(text string) (words []word) {
	var all []word
	prose.EachSearchTerm(text, func(term string, parts int) {
		switch {
		case len(all) > 4*mostWords:
		case parts == 0:
			all = append(all, word{typed: term, stems: lang.Stems(term)})
		default:
			for i := max(0, len(all)-parts); i < len(all); i++ {
				all[i].stems = append(all[i].stems, lang.Stems(term)...)
			}
		}
	})
	onlyGrammar := !slices.ContainsFunc(all, func(w word) bool { return !lang.IsStopWord(w.typed) })
	for _, w := range all {
		again := slices.ContainsFunc(words, func(other word) bool { return other.stems[0] == w.stems[0] })
		if !again && len(words) < mostWords && (onlyGrammar || !lang.IsStopWord(w.typed)) {
			words = append(words, w)
		}
	}
	return words
}

// phrasesOf returns what a query has between quotes. A quote that nothing closes is only a character.
func phrasesOf(text string) (phrases []string) {
	parts := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
	for i := 1; i < len(parts)-1 && len(phrases) < mostWords; i += 2 {
		spellings, words := make([]string, len(lang.Stems(""))), 0 // one for each language
		prose.EachSearchTerm(parts[i], func(term string, _ int) {
			for language, stem := range lang.Stems(term) {
				if words < mostWords {
					spellings[language] += stem + " "
				}
			}
			words++
		})
		if words > 1 {
			phrases = append(phrases, anyOf(spellings))
		}
	}
	return phrases
}

// anyOf is FTS5's syntax for any of some stems or phrases. They have only letters, digits, "+" and "#".
func anyOf(stems []string) string {
	var quoted []string
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems))) {
		start, open := strings.CutSuffix(stem, "*")
		quoted = append(quoted, `"`+start+`"`+map[bool]string{true: "*"}[open])
	}
	return "(" + strings.Join(quoted, " OR ") + ")"
}

// lookUp gives a word those of some stems that the index has, and the turns that have any of them.
func (q *query) lookUp(w *word, stems []string) {
	w.stems = nil
	for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems))) {
		if turns := q.turns(anyOf([]string{stem})); len(turns) > 0 {
			w.stems, w.turns = append(w.stems, stem), append(w.turns, turns...)
		}
	}
	if len(w.stems) > 1 {
		slices.Sort(w.turns)
		w.turns = slices.Compact(w.turns)
	}
}

// turns returns the keys of those that match an expression, in order.
func (q *query) turns(expression string) (keys []int64) {
	var list sql.NullString // one string of them all costs a fraction of a row for each
	q.fail(q.tx.QueryRow(`SELECT group_concat(rowid, ' ') FROM search WHERE search MATCH ?`, expression).Scan(&list))
	for number := range strings.FieldsSeq(list.String) {
		key, _ := strconv.ParseInt(number, 10, 64) // SQLite wrote it
		keys = append(keys, key)
	}
	return keys
}

func (q *query) fail(err error) { q.err = cmp.Or(q.err, err) }

// mend returns the word in the index that a misspelt one most likely means, or "".
// That is the one that most turns have, among those of the likeliest kind of slip.
func (q *query) mend(misspelt string) (best string) {
	const having = `(SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH '"' || value || '"' LIMIT 1000))`
	for _, spellings := range prose.Respellings(misspelt) {
		stems := make([]string, len(spellings))
		for i, spelling := range spellings {
			stems[i] = lang.Stem(spelling)
		}
		var i, turns, most int
		q.fail(columns{{"key", &i}, {having, &turns}}.each(q.tx, func() {
			if turns > most {
				best, most = spellings[i], turns
			}
		}, `json_each(?)`, jsonList(stems)))
		if best != "" {
			break
		}
	}
	return best
}

// typedWords returns the words of a query as they were typed, in lower case.
func typedWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,?!"'()`, r) })
}

func corrected(typed []string, mended map[string]string) string {
	words := make([]string, len(typed))
	for i, word := range typed {
		words[i] = cmp.Or(mended[word], word)
	}
	return strings.Join(words, " ")
}
