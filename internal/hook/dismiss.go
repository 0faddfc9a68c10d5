package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"archie/internal/app"
	"archie/internal/report"
	"archie/internal/sessions"
)

const dismissFlag, undoFlag = "--dismiss", "--undo"

// dismiss closes the asks at some addresses, or all that are open in this session, or undoes that.
func (p *prompt) dismiss(ctx context.Context, words []string) error {
	undo := slices.Contains(words, undoFlag)
	queries, err := p.dismissals(slices.DeleteFunc(words, func(word string) bool { return word == dismissFlag || word == undoFlag }))
	if err != nil {
		return err
	}
	p.block("archie ran out of time, perhaps behind a scan; try again, or run `archie dismiss`.")
	done := &report.Dismiss{Undo: undo}
	for _, q := range queries {
		q.Undo = undo
		r, err := p.App.Dismiss(ctx, q)
		if err != nil && len(done.Asks) > 0 {
			return fmt.Errorf("%w (the addresses in the sessions before it were done)", err)
		}
		if err != nil {
			return err
		}
		done = done.With(r)
	}
	p.block(p.screen.Dismissed(done))
	return nil
}

// dismissals returns one query for each session that the addresses are in. A bare number is a seq in this one.
func (p *prompt) dismissals(addresses []string) (queries []app.DismissQuery, err error) {
	if len(addresses) == 0 && p.session != nil {
		return []app.DismissQuery{{Selector: *p.session}}, nil
	}
	for _, word := range addresses {
		if !strings.Contains(word, "#") {
			word = "#" + word
		}
		address, ok := sessions.ParseAddress(strings.TrimSuffix(word, ","))
		session := sessions.Selector{Session: address.Session}
		switch {
		case !ok:
			return nil, errors.New(dismissFlag + " takes addresses such as #412 or 5e1f0c2a#412, or none for all that is open here")
		case address.Session == "" && p.session == nil:
			return nil, errors.New("this session has no asks yet")
		case address.Session == "":
			session = *p.session
		}
		at := slices.IndexFunc(queries, func(q app.DismissQuery) bool { return q.Selector == session })
		if at < 0 {
			at, queries = len(queries), append(queries, app.DismissQuery{Selector: session})
		}
		queries[at].Seqs = append(queries[at].Seqs, address.Seq)
	}
	return queries, nil
}
