package report

// Setup is what wiring archie in, or taking it out, changes. Its paths are not redacted yet.
type Setup struct {
	Remove  bool
	Steps   []Step
	ByHand  []Step   // left to the person, since the client is not on PATH
	Backups []string // the copies that were made
	Remarks []string // what the person should know before agreeing
	Advice  []string // and what to do afterwards
}

// Step is one change to one client.
type Step struct {
	Client, Part string
	Action       Action
	Path         string   // the file, unless the client's commands make the change
	Detail       string   // what goes into the file, or those commands
	Events       []string // those that a hook runs on
}

// Action is what a Step does to its part.
type Action string

// The actions.
const (
	Add    Action = "add"
	Update Action = "update"
	Remove Action = "remove"
)
