package store

import (
	"slices"
	"strings"

	"archie/internal/digest"
	"archie/internal/prose"
)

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
