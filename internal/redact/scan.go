package redact

// Each rule has a trigger: a few bytes without which it cannot apply, such as "://" or "token". One pass over the text
// finds the triggers of all the rules. It looks each byte up in a table that says which triggers could have it as
// their first, second, third or fourth byte, and so stops only where four bytes in a row agree on one.

import (
	"math/bits"
	"strings"
	"sync"
)

// A rule is applied wherever its trigger stands. apply returns how far it has dealt with the text, or 0, and is not
// called again before there. To stay linear, a rule either reports how far it read or bounds its reading.
type rule struct {
	trigger string
	anyCase bool
	apply   func(f *finder, at int) int
}

// maxRules bounds the number of rules, so that a finder can have room for all without allocating.
const maxRules = 128

func allRules() []rule {
	rules := []rule{
		{dashes + "BEGIN ", false, (*finder).privateKey},
		{"eyJ", false, (*finder).jwt},
		{":AA", false, (*finder).telegramToken},
		{".atlasv1.", false, (*finder).terraformToken},
		{"Q~", false, (*finder).azureSecret},
		{"-us", false, (*finder).mailchimpKey},
		{"hook", false, (*finder).webhook},
		{"://", false, (*finder).urlCredentials},
		{"bearer ", true, (*finder).bearerToken},
		{"authorization", true, (*finder).authorization},
		{"htpasswd ", false, (*finder).htpasswd},
		{"echo ", false, (*finder).pipedPassword},
		{"identified ", true, (*finder).sqlPassword},
		{":5432:", false, (*finder).pgpassLine},
		{"@", false, (*finder).atSign},
		{"/home/", false, (*finder).linuxHome},
		{"Users", false, (*finder).usersHome},
	}
	for _, prefix := range [...]string{"10.", "100.", "169.254.", "172.", "192.168."} {
		rules = append(rules, rule{prefix, false, (*finder).privateIPv4})
	}
	for _, flag := range [...]string{" -p", " -u", " -a", " -w", " -k", " -n ", " --user", " --proxy-user"} {
		rules = append(rules, rule{flag, true, (*finder).commandFlag})
	}
	for _, group := range secretWords {
		for _, word := range group.words {
			rules = append(rules, rule{word, true, func(f *finder, at int) int { return f.named(at, word, group.hint) }})
		}
	}
	return rules
}

// A finder runs the rules over one text and collects what they find, in any order.
type finder struct {
	text    string
	spans   []span
	hosts   []int // the offset of each "@" that introduces the host of an address, in order
	hasName bool  // the text has a name for a secret, which Markdown could be keeping apart from its value
}

// applyRules reads a text once.
func applyRules(text, home string) *finder {
	f := &finder{text: text}
	triggers().scan(f)
	f.vendorKeys()
	f.ownHome(home)
	f.privateIPv6s()
	return f
}

// hide records text[start:end], unless it is empty or masked already.
func (f *finder) hide(start, end int, k kind) {
	atMarker := strings.HasPrefix(f.text[start:], markerPrefix) || strings.HasSuffix(f.text[:start], markerPrefix)
	if start < end && !atMarker {
		f.spans = append(f.spans, span{start, end, k})
	}
}

// atSign hides what stands before an "@": a password, or else the name of a mailbox.
func (f *finder) atSign(at int) int {
	f.bareCredentials(at)
	return f.email(at)
}

// window is how many of a trigger's first bytes the table knows.
const window = 4

// A triggerTable finds triggers. They are spread over 64 groups, so that a set of groups is one word.
type triggerTable struct {
	rules  []rule
	groups [64][]int           // indexes of rules
	allows [256][window]uint64 // for a byte and a place in the window, the groups that can have it there
}

// triggers is built at its first use, so that a command that masks nothing does not wait for it.
var triggers = sync.OnceValue(func() *triggerTable {
	// A trigger that is shorter than the window allows any byte after it, which would spoil a group that it shared.
	const shared = 44
	t := &triggerTable{rules: allRules()}
	unshared := shared
	for i, r := range t.rules {
		group := i % shared
		if len(r.trigger) < window {
			group = unshared
			unshared++
		}
		t.groups[group] = append(t.groups[group], i)
		t.allow(r.trigger, group)
		if r.anyCase {
			t.allow(strings.ToUpper(r.trigger), group)
		}
	}
	return t
})

// allow enters the first bytes of a trigger for its group.
func (t *triggerTable) allow(trigger string, group int) {
	for place := range window {
		if place < len(trigger) {
			t.allows[trigger[place]][place] |= 1 << group
			continue
		}
		for c := range t.allows {
			t.allows[c][place] |= 1 << group
		}
	}
}

// scan applies each rule wherever its trigger stands, from the start of the text to its end.
func (t *triggerTable) scan(f *finder) {
	var resume [maxRules]int
	for at := 0; ; at++ {
		var groups uint64
		at, groups = t.next(f.text, at)
		if groups == 0 {
			return
		}
		for ; groups != 0; groups &= groups - 1 {
			for _, i := range t.groups[bits.TrailingZeros64(groups)] {
				if r := &t.rules[i]; at >= resume[i] && r.standsAt(f.text[at:]) {
					resume[i] = r.apply(f, at)
				}
			}
		}
	}
}

// next returns the first offset from a given one where a trigger could start, and the groups that it could be in.
func (t *triggerTable) next(text string, from int) (at int, groups uint64) {
	var one, two, three uint64 // the groups that allow the last one, two and three bytes as their start
	for i := from; i < len(text)+window-1; i++ {
		allows := &t.allows[byteAt(text, i)]
		if four := three & allows[3]; four != 0 {
			return i - (window - 1), four
		}
		one, two, three = allows[0], one&allows[1], two&allows[2]
	}
	return len(text), 0
}

func (r *rule) standsAt(s string) bool {
	s = head(s, len(r.trigger))
	return s == r.trigger || r.anyCase && strings.EqualFold(s, r.trigger)
}
