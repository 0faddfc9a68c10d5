package digest

import "archie/internal/rules"

// excerpt returns the start of an ask's reply, on one line.
func (m *masker) excerpt(ask *rules.Ask) string { return m.head(ask.Reply, excerptLength) }
