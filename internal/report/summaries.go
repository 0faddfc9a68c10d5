package report

// Reply is what a model made of one question and answer. One that failed may still have cost tokens.
type Reply struct {
	Line   string // redacted, and safe to show
	Tokens Tokens
	Err    error
}

// Tokens counts what a model read and wrote.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Add counts more tokens.
func (t *Tokens) Add(more Tokens) { t.Input, t.Output = t.Input+more.Input, t.Output+more.Output }

// Summaries counts the answered entries of a report, by what became of them.
type Summaries struct {
	New    int    `json:"new"`
	Stored int    `json:"stored"`
	Failed int    `json:"failed"`
	Spent  Tokens `json:"tokens_spent"` // by this run
}
