package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
	"archie/internal/sessions"
	"archie/internal/shell"
)

// addCompletion tells the shell what each argument and flag takes, and gives
// examples to the commands that cobra brings.
func (p *program) addCompletion(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd("completion")
	var agents []string
	for _, agent := range sessions.Agents() {
		agents = append(agents, cobra.CompletionWithDesc(sessions.AgentWord(agent.Name()), agent.Label()))
	}
	_ = root.RegisterFlagCompletionFunc("agent", oneOf(agents...)) // it fails only for a flag that is not there
	p.complete(root)
}

var examples = map[string]string{
	"help":       "archie help session show",
	"completion": "source <(archie completion bash)",
	"bash":       "source <(archie completion bash)",
	"zsh":        `archie completion zsh > "${fpath[1]}/_archie"`,
	"fish":       "archie completion fish | source",
	"powershell": "archie completion powershell | Out-String | Invoke-Expression",
}

func (p *program) complete(command *cobra.Command) {
	command.Example = cmp.Or(command.Example, "  "+examples[command.Name()])
	if strings.Contains(command.Use, "[SESSION]") {
		command.ValidArgsFunction = p.completeSession
	}
	for flag, values := range map[string]cobra.CompletionFunc{
		"session": p.completeSession,
		"method":  oneOf(string(archie.RegexV2), string(archie.RegexV1)),
		"since":   oneOf("30m", "2h", "1d", "1w"),
	} {
		if command.Flags().Lookup(flag) != nil {
			_ = command.RegisterFlagCompletionFunc(flag, values)
		}
	}
	for _, below := range command.Commands() {
		p.complete(below)
	}
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

// completeSession offers recent sessions with their titles, and files where no id fits.
func (p *program) completeSession(command *cobra.Command, _ []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
	const most = 20
	p.only, _ = sessions.AgentNamed(p.only) // an unknown name narrows nothing
	r, err := p.archive().List(command.Context(), archie.ListQuery{Prefix: typed, Limit: most})
	if err != nil || len(r.Sessions) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, session := range r.Sessions {
		id := session.ShortID
		if len(id) < len(typed) {
			id = session.SessionID
		}
		// bash expands what it is offered, so an id that would need quoting is not.
		if shell.Line(id) == id {
			ids = append(ids, cobra.CompletionWithDesc(id, render.Inline(session.Repo+": "+session.Title)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
