package render

import (
	"cmp"
	"fmt"
	"strings"

	"archie"
	"archie/internal/sessions"
	"archie/internal/setup"
)

// Plan lists the changes that setup would make, by client.
func (s Screen) Plan(r *setup.Changes) string {
	var b strings.Builder
	client := ""
	for _, step := range r.Steps {
		if step.Client != client {
			client = step.Client
			b.WriteString(s.paint(bold, client) + "\n")
		}
		where := "by running"
		if step.Path != "" {
			where = "in " + Line(step.Path)
		}
		fmt.Fprintf(&b, "  %s the %s %s\n", step.Action, step.Part, where)
		if len(step.Events) > 0 {
			b.WriteString("      " + s.paint(faint, "on "+strings.Join(step.Events, ", ")+":") + "\n")
		}
		for line := range strings.Lines(Safe(step.Detail)) {
			b.WriteString("      " + s.paint(faint, strings.TrimSpace(line)) + "\n")
		}
	}
	if len(r.Steps) == 0 {
		b.WriteString("Nothing to change.\n")
	}
	for _, remark := range r.Remarks {
		s.row(&b, "", Line(remark))
	}
	return b.String()
}

// Afterwards says what setup kept, and what is left for the person to do.
func (s Screen) Afterwards(r *setup.Changes) string {
	var b strings.Builder
	for _, backup := range r.Backups {
		b.WriteString("Kept a backup: " + Line(backup) + "\n")
	}
	for _, step := range r.ByHand {
		fmt.Fprintf(&b, "%s is not on PATH. To %s its %s, run:\n  %s\n",
			step.Client, step.Action, step.Part, strings.ReplaceAll(Safe(step.Detail), "\n", "\n  "))
	}
	for _, advice := range r.Advice {
		s.row(&b, "", Line(advice))
	}
	return b.String()
}

// Doctor draws the folders, the index, the wiring and the gaps.
func (s Screen) Doctor(r *archie.Doctor) string {
	var b strings.Builder
	folders := [][]string{{"AGENT", "SESSIONS", "FOLDER SEARCHED"}}
	for _, folder := range r.Folders {
		found := "no folder"
		if folder.Exists {
			found = fmt.Sprint(folder.Sessions)
		}
		folders = append(folders, []string{cmp.Or(sessions.AgentWord(folder.Adapter), "any"), found, Line(folder.Path)})
	}
	Screen{Color: s.Color}.table(&b, folders)
	holds := "not made yet"
	if r.Index.Format > 0 {
		holds = indexContents(r.Index)
	}
	b.WriteString("\n")
	s.row(&b, "Index: ", Joined(holds, Line(cmp.Or(r.Index.Path, "no place for one"))))
	b.WriteString("\n")
	wiring := [][]string{{"AGENT", "PART", "STATE", "FILE"}}
	for _, part := range r.Wiring {
		wiring = append(wiring, []string{sessions.AgentWord(part.Adapter), part.Part, strings.ReplaceAll(string(part.State), "_", " "), Line(part.Path)})
	}
	Screen{Color: s.Color}.table(&b, wiring)
	b.WriteString("\n")
	for _, gap := range r.Gaps {
		s.row(&b, s.paint(yellow, "! "), Line(gap.Problem+": "+gap.Remedy))
	}
	if len(r.Gaps) == 0 {
		b.WriteString(s.paint(green, "Nothing to mend.") + "\n")
	}
	return b.String()
}
