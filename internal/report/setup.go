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

// Doctor is where archie looks, what it finds, and what is wired in.
type Doctor struct {
	Receipt Receipt     `json:"receipt"`
	Folders []Folder    `json:"folders"`
	Index   Index       `json:"index"`
	Wiring  []PartState `json:"wiring"`
	Gaps    []Gap       `json:"gaps"`
}

// Folder is a place where sessions are looked for.
type Folder struct {
	Adapter  string `json:"adapter,omitempty"` // none for a folder in ARCHIE_PATH
	Path     string `json:"path"`
	Exists   bool   `json:"exists"`
	Sessions int    `json:"sessions"`
}

// PartState is how one part stands in one client's settings.
type PartState struct {
	Adapter string `json:"adapter"`
	Part    string `json:"part"`
	Path    string `json:"path"`
	State   State  `json:"state"`
	Problem string `json:"problem,omitempty"`
}

// State is how a part stands.
type State string

// The states.
const (
	InPlace     State = "in_place"
	ByPlugin    State = "by_plugin"
	Missing     State = "missing"
	Different   State = "different"    // it runs another archie, or is an older one's
	Custom      State = "custom"       // the person has put something of their own in its place
	SwitchedOff State = "switched_off" // a setting of the client's stops every hook
	Unreadable  State = "unreadable"
)

// Gap is something that is wrong, and what to do about it.
type Gap struct {
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
}

// AddGap notes something that is wrong.
func (r *Doctor) AddGap(problem, remedy string) { r.Gaps = append(r.Gaps, Gap{problem, remedy}) }
