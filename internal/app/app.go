// Package app has one function for each thing that a person can ask archie for.
// Every front end calls these, so that none has a query of its own.
package app

import (
	"cmp"
	"context"
	"time"

	"archie/internal/digest"
	"archie/internal/indexer"
	"archie/internal/redact"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// App answers from the transcripts and the index.
type App struct {
	Finder *sessions.Finder
	Now    func() time.Time
	// Progress, where set, is told how far a refresh of the index has got.
	Progress func(done, total int)
}

// In returns an App that works in another folder, or in the same one where dir is "".
func (a App) In(dir string) *App {
	finder := *a.Finder
	finder.Env.Dir = cmp.Or(dir, finder.Env.Dir)
	a.Finder = &finder
	return &a
}

// View is how text is found and shown. The zero View is the default method, redacted.
type View struct {
	Method rules.Method
	Raw    bool
}

func (a *App) digest(session *transcript.Session, view View) *digest.Session {
	return digest.New(session, digest.Options{Method: view.Method, Raw: view.Raw, Home: a.Finder.Env.Home})
}

// mask redacts text that comes from no event, such as a path.
func (a *App) mask(text string, view View) string {
	if view.Raw {
		return text
	}
	return redact.String(text, a.Finder.Env.Home)
}

// Explain returns an error's message, redacted.
func (a *App) Explain(err error) string { return a.mask(err.Error(), View{}) }

// begin starts a receipt, and with it the clock.
func (a *App) begin(view View) report.Receipt {
	return report.Receipt{GeneratedAt: a.Now(), Method: cmp.Or(view.Method, rules.Default), NoModel: true, Redacted: !view.Raw}
}

// finish stops the clock.
func (a *App) finish(receipt *report.Receipt) {
	const tenth = 100 * time.Microsecond
	receipt.ElapsedMS = float64(max(1, a.Now().Sub(receipt.GeneratedAt)/tenth)) / 10
	receipt.GeneratedAt = receipt.GeneratedAt.UTC().Truncate(time.Millisecond)
}

// useIndex runs use on the index, and puts its warnings in the receipt. A
// deadline limits only the refresh, so use gets a context without one.
func (a *App) useIndex(ctx context.Context, options indexer.Options, receipt *report.Receipt, use func(context.Context, *indexer.Index) error) error {
	options.Finder, options.Progress = a.Finder, a.Progress
	return indexer.Use(ctx, options, func(x *indexer.Index) error {
		err := use(context.WithoutCancel(ctx), x)
		for _, warning := range x.Warnings() {
			receipt.Warnings = append(receipt.Warnings, a.mask(warning, View{}))
		}
		return err
	})
}
