package cli

import (
	"github.com/spf13/cobra"

	"archie/internal/agent"
	"archie/internal/background"
	"archie/internal/mcp"
	"archie/internal/setup"
)

func (p *program) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the same results to an agent, over MCP on stdio",
		Example: `  claude mcp add --scope user archie -- archie mcp`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if setup.IsDuplicate(p.finder(), agent.ServerPart) {
				return mcp.ServeNothing(command.Context(), buildVersion(), p.stdin, p.stdout)
			}
			// Some clients have no hook to start one. It fails, as it should, where setup was never run.
			_ = background.Scans{Env: p.env}.StartIfDue(p.now())
			return mcp.Serve(command.Context(), p.archive(), p.finder(), buildVersion(), p.stdin, p.stdout)
		},
	}
}
