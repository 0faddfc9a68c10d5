package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"archie"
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
	done, err := p.Archive.Dismiss(ctx, undo, queries...)
	switch {
	case err != nil && done != nil:
		return fmt.Errorf("%w (the addresses in the sessions before it were done)", err)
	case err != nil:
		return err
	}
	p.block(p.screen.Dismissed(done))
	return nil
}

// dismissals returns a query for each address. A bare number is a seq in the prompt's own session.
func (p *prompt) dismissals(addresses []string) (queries []archie.DismissQuery, err error) {
	if len(addresses) == 0 && p.session != nil {
		return []archie.DismissQuery{{Selector: *p.session}}, nil
	}
	for _, word := range addresses {
		if !strings.Contains(word, "#") {
			word = "#" + word
		}
		address, ok := sessions.ParseAddress(strings.TrimSuffix(word, ","))
		session := archie.Selector{Session: address.Session}
		switch {
		case !ok:
			return nil, errors.New(dismissFlag + " takes addresses such as #412 or 5e1f0c2a#412, or none for all that is open here")
		case address.Session == "" && p.session == nil:
			return nil, errors.New("this session has no asks yet")
		case address.Session == "":
			session = *p.session
		}
		queries = append(queries, archie.DismissQuery{Selector: session, Seqs: []int{address.Seq}})
	}
	return queries, nil
}
