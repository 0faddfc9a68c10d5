package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"archie/internal/agent"
	"archie/internal/shell"
)

// Apply makes the changes. It reads each file again, since the person may have taken a while to agree.
func (p *Plan) Apply(ctx context.Context) error {
	if !p.Remove || len(p.setup.Archie.Earlier) > 0 {
		if err := p.setup.notePaths(); err != nil {
			return fileError(p.setup.pathsNote(), err)
		}
	}
	for _, parts := range p.files {
		f, err := readFile(parts[0].File)
		if err == nil {
			err = p.change(f, parts)
		}
		if err != nil {
			return fileError(parts[0].File, err)
		}
	}
	for _, command := range p.commands {
		if err := command.run(ctx); err != nil {
			return err
		}
	}
	if nothingIsLeft := p.Remove && p.setup.Finder.Only == "" && len(p.ByHand) == 0; nothingIsLeft {
		_ = os.Remove(p.setup.pathsNote()) // most people have none
	}
	return nil
}

func (p *Plan) change(f *file, parts []agent.Part) error {
	if p.Remove || len(parts) == 1 && parts[0].Unwanted {
		return p.undo(f, parts)
	}
	text, err := p.edited(f.text, parts, editor.with)
	if err != nil {
		return err
	}
	// The backup is of the file as it was without archie, where it ever was.
	backup := parts[0].File + backupSuffix
	bare, _ := p.edited(f.text, parts, editor.without)
	isTheirFile, lacksArchie := f.exists && parts[0].Form != agent.OwnFile, bare == f.text
	if isTheirFile && (lacksArchie || !isBlank(bare) && !exists(backup)) {
		if err := f.writeTo(backup, f.text); err != nil {
			return err
		}
		p.Backups = append(p.Backups, backup)
	}
	return f.writeTo(f.path, text)
}

// undo takes the parts out. Where nothing else has changed since the backup, that
// is put back and deleted. A file that only archie had anything in is deleted.
func (p *Plan) undo(f *file, parts []agent.Part) error {
	text, err := p.edited(f.text, parts, editor.without)
	if err != nil {
		return err
	}
	backup, err := readFile(parts[0].File + backupSuffix)
	if err != nil {
		return err
	}
	wired, _ := p.edited(backup.text, parts, editor.with)
	unwired, _ := p.edited(wired, parts, editor.without)
	bare, _ := p.edited(backup.text, parts, editor.without)
	unchangedSinceBackup := backup.exists && unwired == text
	switch {
	case unchangedSinceBackup && bare == backup.text:
		err = f.writeTo(f.path, backup.text)
	case isBlank(text):
		err = os.Remove(f.path)
		if parts[0].Form == agent.OwnFile {
			p.removeEmpty(filepath.Dir(parts[0].File))
		}
	default:
		err = f.writeTo(f.path, text)
	}
	if err == nil && unchangedSinceBackup {
		err = os.Remove(backup.path)
	}
	return err
}

func isBlank(text string) bool { return strings.Trim(text, "{}"+whiteSpace) == "" }

// removeEmpty removes the folders that were made for a file. It stops at a link, or at one that holds more.
func (p *Plan) removeEmpty(folder string) {
	for !slices.Contains(p.folders, folder) && syscall.Rmdir(folder) == nil {
		folder = filepath.Dir(folder)
	}
}

func (p *Plan) edited(text string, parts []agent.Part, edit func(editor, string) (string, error)) (string, error) {
	for _, part := range parts {
		switch edited, err := edit(editorOf(part, p.setup.Archie), text); {
		case err == nil:
			text = edited
		case !errors.Is(err, errTheirs):
			return "", err
		}
	}
	return text, nil
}

// run takes a command that fails because there was nothing to do as having succeeded.
func (c clientCommand) run(ctx context.Context) error {
	said, err := exec.CommandContext(ctx, c.words[0], c.words[1:]...).CombinedOutput()
	if err == nil || c.nothingToDo != "" && regexp.MustCompile(c.nothingToDo).Match(said) {
		return nil
	}
	return fmt.Errorf("`%s` failed: %w\n%s\nThe rest is done; run that command yourself", shell.Line(c.words...), err, bytes.TrimSpace(said))
}
