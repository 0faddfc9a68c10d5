package cli

import (
	"context"

	"archie/internal/app"
	"archie/internal/render"
	"archie/internal/report"
)

// follow prints a session's asks, and then each that is new or changes, until it is interrupted.
func (p *program) follow(ctx context.Context, query app.AsksQuery, asJSON bool) error {
	return p.app().Stream(ctx, query, func(ask *report.Ask) error {
		if !asJSON {
			return p.print(p.screen().Row(ask))
		}
		line, err := render.JSON(ask)
		if err != nil {
			return err
		}
		return p.print(string(line) + "\n")
	}, p.warn)
}

// export prints a session's asks with their whole answers, as Markdown.
func (p *program) export(ctx context.Context, query app.AsksQuery) error {
	r, err := p.app().Answers(ctx, query)
	if err != nil {
		return err
	}
	p.warnOf(r.Receipt)
	return p.print(p.screen().Export(r))
}
