package redact

// Each rule has a trigger: a few bytes without which it cannot apply, such as "://" or "token". One pass over the text
// finds the triggers of all the rules. It stops only where three bytes in a row, in any case, may start one.

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A rule is applied wherever its trigger, of three bytes or more, stands. apply returns how far it has dealt with the
// text, or 0, and is not called again before there. To stay linear, a rule reports how far it read or bounds its reading.
type rule struct {
	trigger string
	anyCase bool
	apply   func(f *finder, at int) int
}

// maxRules bounds the number of rules, so that a finder can have room for all without allocating.
const maxRules = 384

func allRules() (rules []rule) {
	add := func(triggers string, apply func(f *finder, at int) int) {
		for trigger := range strings.SplitSeq(triggers, "|") {
			rules = append(rules, rule{trigger, false, apply})
		}
	}
	add(dashes+"BEGIN ", (*finder).privateKey)
	add("://", (*finder).urlCredentials)
	add("/home/", (*finder).linuxHome)
	add("Users", (*finder).usersHome)
	add("10.|100.|169.254.|172.|192.168.", (*finder).privateIPv4)
	add(secretPairs, func(f *finder, at int) int { return f.listed(at, true) })
	add(secretCommands, func(f *finder, at int) int { return f.listed(at, false) })
	for _, p := range places {
		add(p.triggers, p.rule())
	}
	for _, group := range secretWords {
		for _, word := range group.words {
			bare := strings.TrimRight(word, " :=?._*`\"'")
			rules = append(rules, rule{word, true, func(f *finder, at int) int { return f.named(at, bare, group.hint) }})
		}
	}
	return rules
}

// A finder runs the rules over one text and collects what they find, in any order.
type finder struct {
	text       string
	spans      []span
	names      []name
	hosts      []int // the offset of each "@" that introduces the host of an address, in order
	isMarkedUp bool  // Markdown could be keeping a value apart from its name or its place
}

// applyRules reads a text once.
func applyRules(text, home string) *finder {
	f := &finder{text: text}
	triggers().scan(f)
	f.atEach("@", f.atSign)
	f.atEach(":", f.privateIPv6)
	f.vendorKeys()
	f.ownHome(home)
	return f
}

// hide records text[start:end], unless it is empty or masked already.
func (f *finder) hide(start, end int, k kind) {
	atMarker := strings.HasPrefix(f.text[start:], markerPrefix) || strings.HasSuffix(f.text[:start], markerPrefix) ||
		strings.HasPrefix(f.text[max(0, start-1):], markerPrefix)
	if start < end && !atMarker {
		f.spans = append(f.spans, span{start, end, k})
	}
}

// atEach applies a rule whose trigger is too short for the table, or not known beforehand.
func (f *finder) atEach(trigger string, apply func(at int)) {
	for at := 0; ; at++ {
		next := strings.Index(f.text[at:], trigger)
		if next < 0 {
			return
		}
		at += next
		apply(at)
	}
}

// A triggerTable finds triggers by their start: the low five bits of three bytes, which are the same in either case.
type triggerTable struct {
	rules   []rule
	groupOf [1 << 15]uint8 // for each start; 0 where no trigger has it
	groups  [256][]int     // indexes of rules
}

func startWith(earlier uint, c byte) uint { return (earlier<<5 | uint(c&31)) % (1 << 15) }

// triggers is built at its first use, so that a command that masks nothing does not wait for it.
var triggers = sync.OnceValue(func() *triggerTable {
	t := &triggerTable{rules: allRules()}
	for i, r := range t.rules {
		for _, s := range [...]string{r.trigger, strings.ToUpper(r.trigger)} {
			group := &t.groupOf[startWith(startWith(startWith(0, s[0]), s[1]), s[2])]
			*group = cmp.Or(*group, uint8(1+i%255))
			if !slices.Contains(t.groups[*group], i) {
				t.groups[*group] = append(t.groups[*group], i)
			}
		}
	}
	return t
})

// scan applies each rule wherever its trigger stands, from the start of the text to its end.
func (t *triggerTable) scan(f *finder) {
	var resume [maxRules]int32
	for at, group := t.next(f.text, 0); group != 0; at, group = t.next(f.text, at+1) {
		for _, i := range t.groups[group] {
			r := &t.rules[i]
			last := len(r.trigger) - 1
			endsOtherwise := r.trigger[last] < utf8.RuneSelf && byteAt(f.text, at+last)&31 != r.trigger[last]&31
			if endsOtherwise || at < int(resume[i]) {
				continue
			}
			if s := head(f.text[at:], len(r.trigger)); s == r.trigger || r.anyCase && strings.EqualFold(s, r.trigger) {
				resume[i] = int32(r.apply(f, at))
			}
		}
	}
}

// next returns the first offset from a given one where a trigger could start, and its group, or 0 if there is none.
func (t *triggerTable) next(text string, from int) (at int, group uint8) {
	start := startWith(startWith(0, byteAt(text, from)), byteAt(text, from+1))
	for i := from + 2; i < len(text); i++ {
		start = startWith(start, text[i])
		if t.groupOf[start] != 0 {
			return i - 2, t.groupOf[start]
		}
	}
	return len(text), 0
}
