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
		{offer, "No, not now.", "Done. Want me to add a test for it as well?: No, not now."},
		{"", "Fix the cart and never push to main.", "rule: Fix the cart and never push to main."},
		{"", "Can you please always run the linter?", "rule: Can you please always run the linter?"},
		{"", "Leave vendor/ alone. Keep going.", "rule: Leave vendor/ alone."},
		{"", "Commits must be signed. Why must they?", "rule: Commits must be signed."},
		{"", "Ground rules:\n- small commits\n- tabs\n\nThe work:\n- the cart", "rule: small commits|rule: tabs"},
		{"", "Important: prices are in cents.", "rule: Important: prices are in cents."},
		{"", "先看一下日志。不要改数据库。", "rule: 不要改数据库。"},
		{"", "All prices should be in cents. It should be blue.", "rule: All prices should be in cents."},
		{"", "Scrap that, we're doing REST.", "decision: Scrap that, we're doing REST."},
		{"", "Use pnpm, not npm.", "decision: Use pnpm, not npm."},
		{choice, "/review", ""},
		{choice, "Is it slow? It seemed so.", ""},
		{choice, "Somebody has broken the footer on every page of the blog.", ""},
		{"Run it, and paste the output.", "It works.", ""},
		{"Two ways:\n\nA) Redis\nB) Postgres\n\nWhich of the two should the job queue use?", "b, for now", "Postgres: b, for now"},
		{"Two questions:\n1. Keep the old API?\n2. Drop the logs?", "1. yes\n2. no", "1. Keep the old API?: 1. yes|2. Drop the logs?: 2. no"},
		{"Two questions:\n1. Keep the old API?\n2. Drop the logs?", "1. yes, 2. no", "1. Keep the old API? 2. Drop the logs?: 1. yes, 2. no"},
		{"Which queue?\n\n- Redis\n- SQS\n\nWhich region?\n\n- EU\n- US", "US\n\nRedis", "Which region?: US|Which queue?: Redis"},
	} {
		var got []string
		for _, s := range Statements(c.reply, c.prompt) {
			kind := map[bool]string{true: "rule", false: "decision"}[s.Standing]
			if s.Asked != "" {
				kind = s.Asked
			}
			if _, option, named := strings.Cut(s.Option, " "); named {
				kind = option
			}
			got = append(got, kind+": "+s.Words)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q gives %q, want %q", c.prompt, got, c.want)
		}
	}
}
