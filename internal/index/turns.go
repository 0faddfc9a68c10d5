package index

// What is searched is the turn: its prompt, its replies and what it did, in four columns.
//
//	question   each question that is asked in it; they stand in their messages too
//	prompt     what the person typed in it
//	answer     the messages that its questions point to, even in a later turn
//	rest       its other messages, its commands and its files
//
// A session's title is searched as one more turn.

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/transcript"
)

// The columns of the search table.
const (
	inQuestion = iota
	inPrompt
	inAnswer
	inRest
	searchColumns
)

type turn struct {
	turnRow
	first int // the n of its first message
	texts [searchColumns][]string
	terms [searchColumns]string // once it is known to need storing
}

type turnRow struct {
	size    int
	time    time.Time
	origin  int64
	rewound bool

	allTerms, questionTerms, promptTerms int
}

func (t *turnRow) columns() columns {
	return columns{
		{"size", &t.size}, {"time", storedTime{&t.time}}, {"origin", &t.origin}, {"rewound", &t.rewound},
		{"terms", &t.allTerms}, {"question_terms", &t.questionTerms}, {"prompt_terms", &t.promptTerms},
	}
}

func turnsOf(r *record.Record) (turns []turn) {
	asked, answers := map[int][]*record.Ask{}, map[int]bool{}
	for i := range r.Asks {
		a := &r.Asks[i]
		asked[a.In] = append(asked[a.In], a)
		if a.At != a.In {
			answers[a.At] = true
		}
	}
	for start, end := range r.Turns() {
		first := &r.Said[start]
		if _, ours := transcript.Lookup(first.Text); ours && first.Role == record.User {
			continue
		}
		t := turn{first: start, turnRow: turnRow{size: end - start, time: r.Said[end-1].Time, origin: originOf(r, first, 0, first.Text), rewound: first.Rewound}}
		pointedTo := map[int]bool{}
		for n := start; n < end; n++ {
			for _, a := range asked[n] {
				t.texts[inQuestion] = append(t.texts[inQuestion], a.Context+" "+a.Question)
				if a.At != a.In && !pointedTo[a.At] {
					t.texts[inAnswer] = append(t.texts[inAnswer], r.Said[a.At].Text)
					pointedTo[a.At] = true
				}
			}
			switch m := &r.Said[n]; {
			case answers[n] || !searchable(m):
			case m.Role == record.User:
				t.texts[inPrompt] = append(t.texts[inPrompt], m.Text)
			default:
				t.texts[inRest] = append(t.texts[inRest], m.Text)
			}
		}
		turns = append(turns, t)
	}
	if title := titleOf(&r.Header); title != "" && len(r.Said) > 0 {
		t := turn{first: titleRow, turnRow: turnRow{time: r.Ended, origin: originOf(r, &r.Said[0], 0, title)}}
		t.texts[inRest] = []string{r.Title}
		t.texts[inPrompt] = []string{r.Name} // the person's own words count for more
		turns = append(turns, t)
	}
	return turns
}

// searchable leaves out an agent's own searches, each of which would find itself.
func searchable(m *record.Message) bool {
	return m.Spoken() || !strings.Contains(m.Text, "archie recall")
}

// titleOf is the person's name for a session, and then the agent's.
func titleOf(h *record.Header) string {
	if h.Name == "" || h.Title == "" || h.Name == h.Title {
		return cmp.Or(h.Name, h.Title)
	}
	return h.Name + " · " + h.Title
}

// changedTurns returns the turns that are new or differ, with their terms, and the first messages of those that they replace.
func changedTurns(old, now []turn) (changed []turn, dropped []int) {
	stale := map[int]*turn{}
	for i := range old {
		stale[old[i].first] = &old[i]
	}
	for _, t := range now {
		if was := stale[t.first]; was != nil && was.turnRow == t.turnRow && slices.EqualFunc(was.texts[:], t.texts[:], slices.Equal) {
			delete(stale, t.first)
			continue
		}
		stem := stemmerOf(slices.Concat(t.texts[:]...))
		var counts [searchColumns]int
		for column, texts := range t.texts {
			t.terms[column] = termsOf(texts, stem)
			counts[column] = strings.Count(t.terms[column], " ")
			t.allTerms += counts[column]
		}
		t.questionTerms, t.promptTerms = counts[inQuestion], counts[inPrompt]
		changed = append(changed, t)
	}
	for _, t := range old {
		if stale[t.first] != nil {
			dropped = append(dropped, t.first)
		}
	}
	return changed, dropped
}

// stemmerOf goes by the language that some texts open in.
func stemmerOf(texts []string) func(string) string {
	const each, enough = 500, 2000 // characters and bytes
	opening := ""
	for i := 0; i < len(texts) && len(opening) < enough; i++ {
		opening += prose.Head(texts[i], each) + " "
	}
	return lang.StemmerOf(opening)
}

// termsOf returns the stems of some texts, with spaces between them. A lone sign keeps a phrase from running across two texts.
func termsOf(texts []string, stem func(string) string) string {
	var terms strings.Builder
	for i, text := range texts {
		if i > 0 {
			terms.WriteString("# ")
		}
		prose.EachSearchTerm(text, func(term string, _ int) {
			terms.WriteString(stem(term))
			terms.WriteByte(' ')
		})
	}
	return terms.String()
}

// originOf is the same for the nth of the things that a message says, and for its copy in a
// fork, which has an id of its own. It is made of masked text, so it gives no secret away.
func originOf(r *record.Record, m *record.Message, nth int, text string) int64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, r.Agent, nanos(m.Time), nth, prose.Head(text, 500)) // a hash cannot fail
	// Some forks give their records new ids, so that id counts only where the time is too coarse to tell.
	if m.Time.Nanosecond() == 0 {
		_, _ = fmt.Fprintln(hash, m.EventID)
	}
	if m.Time.IsZero() && m.EventID == "" {
		_, _ = fmt.Fprintln(hash, r.ID, m.Seq)
	}
	return int64(hash.Sum64())
}

// originsOf returns the origin of each of a record's asks.
func originsOf(r *record.Record) []int64 {
	origins, alike := make([]int64, len(r.Asks)), map[string]int{} // a fork may list only some of a message's questions
	for i := range r.Asks {
		a := &r.Asks[i]
		if i > 0 && r.Asks[i-1].In != a.In {
			clear(alike)
		}
		origins[i] = originOf(r, &record.Message{Place: a.Asked, EventID: a.EventID}, alike[a.Question], a.Question)
		alike[a.Question]++
	}
	return origins
}
