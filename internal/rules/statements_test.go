package rules

import (
	"strings"
	"testing"
)

func TestStatements(t *testing.T) {
	const choice, offer = "Both work.\n\nShould the queue use Redis or Postgres?", "Done.\n\nWant me to add a test for it as well?"
	for _, c := range []struct{ reply, prompt, want string }{
		{"", "Fix the cart. Never touch legacy_orders.", "rule: Never touch legacy_orders."},
		{"", "- please don't add dependencies", "rule: please don't add dependencies"},
		{"", "Tidy it, but do not rename anything.", "rule: Tidy it, but do not rename anything."},
		{"", "From now on write the tests first.", "rule: From now on write the tests first."},
		{"", "修好购物车，不要改数据库。", "rule: 修好购物车，不要改数据库。"},
		{"", "Никогда не пушь в main.", "rule: Никогда не пушь в main."},
		{"", "It never finishes. I don't know why. Never mind.", ""},
		{"", "Don't we have a test for that?", ""},
		{"", "It says:\n```\nNever run this as root.\n```", ""},
		{"", "Let's go with Postgres.", "decision: Let's go with Postgres."},
		{choice, "The second one.", "Should the queue use Redis or Postgres?: The second one."},
		{choice, "Let's go with Postgres.", "Should the queue use Redis or Postgres?: Let's go with Postgres."},
		{choice, "Which is faster?", ""},
		{offer, "Yes.", ""},
	} {
		var got []string
		for _, s := range Statements(c.reply, c.prompt) {
			kind := map[bool]string{true: "rule", false: "decision"}[s.Standing]
			if s.Asked != "" {
				kind = s.Asked
			}
			got = append(got, kind+": "+s.Words)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q gives %q, want %q", c.prompt, got, c.want)
		}
	}
}
