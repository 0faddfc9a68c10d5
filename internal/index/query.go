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
	"sync"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/parallel"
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
	stems  []string  // those that the index has; one that ends in "*" is the start of a stem
	byStem [][]int64 // the turns that have each, in order
	turns  []int64   // those that have any
	weight float64   // greater, the fewer those are
}

// query is a search whose words have been looked up.
type query struct {
	db        *sql.DB
	words     []word
	phrases   []string // in FTS5's syntax
	pairs     []string // each two neighbours, grammar included, as phrases of stems
	corrected string   // the words searched for, where their spelling was mended
	all       int      // how many turns the index has
	rarest    float64  // the weight of a word that only one turn has
	err       error
	failing   sync.Once
}

func newQuery(db *sql.DB, text string) *query {
	q := &query{db: db, words: wordsOf(text)}
	q.read(columns{{"count(*)", &q.all}}, func() {}, `turns`)
	q.rarest = q.weightOf(1)
	parallel.Each(len(q.words), func(i int) {
		w := &q.words[i]
		q.lookUp(w, w.stems)
		if w.stems == nil && len(w.typed) >= shortestStart {
			q.lookUp(w, []string{w.typed + "*"})
		}
	})
	typed, mended := typedWords(text), map[string]string{}
	for i := range q.words {
		w := &q.words[i]
		// A part of a name is no word that the person spelt.
		if w.stems == nil && len(mended) < mostMended && slices.Contains(typed, w.typed) {
			mended[w.typed] = q.mend(w.typed)
			if mended[w.typed] != "" {
				q.lookUp(w, lang.Stems(mended[w.typed]))
				q.corrected = corrected(typed, mended)
			}
		}
		w.weight = q.weightOf(max(1, len(w.turns)))
		if first, _ := utf8.DecodeRuneInString(w.typed); w.stems == nil && lang.Unspaced(first) {
			w.weight *= strayPair
		}
	}
	q.phrases, q.pairs = phrasesOf(text, mended), q.pairsIn(cmp.Or(q.corrected, text))
	return q
}

// weightOf is the weight of a word that some number of turns have.
func (q *query) weightOf(having int) float64 {
	const least = 0.1
	return max(least, math.Log((q.lacking(having)+unseenTurns)/(float64(having)+0.5)))
}

// lacking is how many turns lack a word. A scan may have added some that have it since all were counted.
func (q *query) lacking(having int) float64 { return float64(max(0, q.all-having)) }

// weight is that of all the words.
func (q *query) weight() (total float64) {
	for _, w := range q.words {
		total += w.weight
	}
	return total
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
		counts := onlyGrammar || !lang.IsStopWord(w.typed)
		if counts && !again && len(words) < mostWords {
			words = append(words, w)
		}
	}
	return words
}

// pairsIn returns each two neighbours in a text, in the spellings that the index may have.
// It leaves out two short words of grammar, such as "is the", which nearly every turn has many times.
func (q *query) pairsIn(text string) (pairs []string) {
	const short = 3
	known, previous := q.stems(), ""
	isKnown := func(stem string) bool { return slices.Contains(known, stem) }
	prose.EachSearchTerm(text, func(term string, parts int) {
		if parts == 0 && previous != "" && len(pairs) < mostWords {
			for language, pair := range spellingsOf([]string{previous, term}) {
				longEnglish := language == 0 && max(len(previous), len(term)) > short
				if longEnglish || slices.ContainsFunc(strings.Fields(pair), isKnown) {
					pairs = append(pairs, pair)
				}
			}
		}
		previous = term
	})
	return distinct(pairs)
}

// stems returns those of all the words.
func (q *query) stems() (all []string) {
	for _, w := range q.words {
		all = append(all, w.stems...)
	}
	return all
}

// spellingsOf returns a run of words as a text in each language would have it stored.
func spellingsOf(terms []string) []string {
	spellings := make([]string, len(lang.Stems("")))
	for _, term := range terms {
		for language, stem := range lang.Stems(term) {
			spellings[language] += stem + " "
		}
	}
	return spellings
}

// anyOf is FTS5's syntax for any of some stems or phrases. They have only letters, digits, "+" and "#".
func anyOf(stems []string) string {
	var quoted []string
	for _, stem := range distinct(stems) {
		quoted = append(quoted, strings.Replace(`"`+stem+`"`, `*"`, `"*`, 1))
	}
	return "(" + cmp.Or(strings.Join(quoted, " OR "), `""`) + ")" // the empty phrase matches nothing
}

// lookUp gives a word those of some stems that the index has, and the turns that have any of them.
func (q *query) lookUp(w *word, stems []string) {
	w.stems, w.byStem = nil, nil
	stems = distinct(stems)
	for i, turns := range q.turns(eachOf(stems)) {
		if len(turns) > 0 {
			w.stems = append(w.stems, stems[i])
			w.byStem = append(w.byStem, turns)
		}
	}
	w.turns = slices.Concat(w.byStem...)
	if len(w.stems) > 1 {
		slices.Sort(w.turns)
		w.turns = slices.Compact(w.turns)
	}
}

// eachOf is anyOf for each of some stems or phrases by itself.
func eachOf(stems []string) []string {
	expressions := make([]string, len(stems))
	for i := range stems {
		expressions[i] = anyOf(stems[i : i+1])
	}
	return expressions
}

func distinct(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func has(turns []int64, key int64) bool {
	_, found := slices.BinarySearch(turns, key)
	return found
}

// turns returns, for each of some expressions, the keys of the turns that match it, in order.
func (q *query) turns(expressions []string) [][]int64 {
	each := make([][]int64, len(expressions))
	parallel.Each(len(each), func(i int) {
		var list sql.NullString // one string costs a fraction of a row for each
		q.read(columns{{`group_concat(rowid, ' ')`, &list}}, func() {}, `search WHERE search MATCH ?`, expressions[i])
		each[i] = make([]int64, 0, strings.Count(list.String, " ")+1)
		for number := range strings.FieldsSeq(list.String) {
			key, _ := strconv.ParseInt(number, 10, 64) // SQLite wrote it
			each[i] = append(each[i], key)
		}
	})
	return each
}

// read is columns.each in a transaction of its own, so that several can run at once. It notes the query's first error.
func (q *query) read(list columns, found func(), from string, args ...any) { //nolint:forbidigo // database/sql's own signature
	err := view(q.db, func(tx *sql.Tx) error { return list.each(tx, found, from, args...) })
	if err != nil {
		q.failing.Do(func() { q.err = err })
	}
}

// mend returns the word in the index that a misspelt one most likely means, or "".
// That is the one that most turns have, among those of the likeliest kind of slip.
func (q *query) mend(misspelt string) string {
	const having = `(SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH value LIMIT 1000))`
	for kind, spellings := range prose.Respellings(misspelt) {
		stems, swapped := make([]string, len(spellings)), kind == 0
		for i, spelling := range spellings {
			if swapped { // there are few of those; to try the others in every language takes five times as long
				stems[i] = anyOf(lang.Stems(spelling))
			} else {
				stems[i] = anyOf([]string{lang.Stem(spelling)})
			}
		}
		var (
			i, turns int
			known    []string
			counts   = map[string]int{}
		)
		q.read(columns{{"key", &i}, {having, &turns}}, func() {
			if turns > 0 {
				known = append(known, spellings[i])
				counts[spellings[i]] = turns
			}
		}, `json_each(?)`, jsonList(stems))
		slices.SortStableFunc(known, func(a, b string) int { return counts[b] - counts[a] })
		// Two letters swapped seldom make a stem by chance. Other slips often do: "coupon" is none for the "compon" of "component".
		if at := slices.IndexFunc(known, func(spelling string) bool { return swapped || q.wasSaid(spelling) }); at >= 0 {
			return known[at]
		}
	}
	return ""
}

// wasSaid reports whether a word in plain letters stands as it is in one of the latest turns that have its stem.
func (q *query) wasSaid(word string) (said bool) {
	const saying = `(SELECT rowid AS first FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT 50)
		JOIN turns ON turns.key = first JOIN messages ON messages.key BETWEEN first AND first + size - 1
		WHERE ' ' || lower(text) || ' ' GLOB '*[^a-z]' || ? || '[^a-z]*' LIMIT 1`
	q.read(columns{{"true", &said}}, func() {}, saying, anyOf([]string{lang.Stem(word)}), word)
	return said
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
