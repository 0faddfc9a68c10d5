// Package shell writes command lines that are safe to run.
package shell

import "strings"

// Line joins words into a command that is safe to paste into a POSIX shell.
func Line(words ...string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=@+,"
	quoted := make([]string, len(words))
	for i, word := range words {
		if word == "" || strings.Trim(strings.TrimPrefix(word, "~/"), safe) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}

// PowerShellString quotes text for PowerShell, which takes curly quotes for straight ones.
func PowerShellString(text string) string {
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(text) + "'"
}
