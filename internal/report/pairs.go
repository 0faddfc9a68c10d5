package report

import (
	"context"
	"strings"

	"archie/internal/digest"
	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Pair is all that a model is given of a session: one question and its answer, redacted and cut short.
type Pair struct{ Question, Answer string }

// A pair's size in tokens, and the most of that which its question takes.
const pairTokens, questionTokens = 500, 150

// listed is the pair of an answered ask.
type listed struct {
	Pair
	place   int // in the list of asks
	session transcript.Ref
}

// pairOf needs a session that is redacted. Of an answer that is too long, it takes what starts at the excerpt.
func pairOf(session *digest.Session, e *digest.Entry) Pair {
	p := Pair{prose.ClipTokens(strings.TrimSpace(e.Context+" "+e.Question), questionTokens), e.Excerpt}
	for _, m := range session.Messages(e.Pointer.Seq) {
		if m.ByUser != e.ByUser {
			p.Answer = m.Text
		}
	}
	room := pairTokens - prose.Tokens(p.Question)
	if prose.Tokens(p.Answer) > room {
		p.Answer = prose.ClipTokens(p.Answer[startOf(e.Excerpt, p.Answer):], room)
	}
	return p
}

// pairsIn returns the pairs of some of a session's entries, which are in its order.
func (b *Builder) pairsIn(session *loaded, view View, shown []*digest.Entry) (list []listed) {
	masked := session.Session
	if view.Raw && session.read != nil {
		view.Raw = false
		masked = digest.New(session.read, b.options(view))
	}
	for i, place := 0, 0; place < len(shown); i++ {
		if &session.Entries[i] != shown[place] {
			continue
		}
		if e := &masked.Entries[i]; e.Status == rules.Answered {
			masked.Cut(e)
			list = append(list, listed{pairOf(masked, e), place, session.Ref})
		}
		place++
	}
	return list
}

// pairsOf returns the pairs of hits that are still as the index has them.
func pairsOf(ctx context.Context, x *index.Index, hits []*index.Hit) (list []listed, err error) {
	kept := map[*index.Session]*digest.Session{}
	for place, h := range hits {
		if h.Status != rules.Answered {
			continue
		}
		if kept[h.Session] == nil {
			record, err := x.Record(ctx, h.Session)
			if err != nil {
				return nil, err
			}
			kept[h.Session] = record.Session()
		}
		list = append(list, listed{pairOf(kept[h.Session], &h.Entry), place, h.Session.Ref})
	}
	return list, nil
}
