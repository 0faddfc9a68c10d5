package cursor

// Which folder a chat ran in. A chat of 2026 in the database says so itself, and an older
// one is in a list that its window keeps. A transcript has only the slug of its folder.

import (
	"cmp"
	"database/sql"
	"path/filepath"
	"strings"
	"unicode"

	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

// folderIn reads a URI that has been written as an object. A remote one has its own system's spelling only as a path.
func folderIn(uri jsonl.Object) string {
	if uri.Get("scheme").Is("vscode-remote") {
		return cmp.Or(uri.Get("path").String(), editor.FolderOf(uri.Get("external").String()))
	}
	return cmp.Or(uri.Get("fsPath").String(), editor.FolderOf(uri.Get("external").String()), uri.Get("path").String())
}

// folderFinder finds the folders of the chats in one database.
type folderFinder struct {
	database string
	windows  []map[string]string // each window's chats, once one has been needed
}

var windowLists editor.Folders

func (f *folderFinder) of(chat listed) string {
	storage := filepath.Join(f.database, "..", "..", "workspaceStorage")
	switch {
	case chat.Dir != "":
		return chat.Dir
	case filepath.IsLocal(chat.workspace):
		return editor.Workspace(filepath.Join(storage, chat.workspace))
	case f.windows == nil:
		f.windows = []map[string]string{}
		for _, entry := range disk.Entries(storage) {
			f.windows = append(f.windows, windowLists.In(filepath.Join(storage, entry.Name(), databaseFile), readWindow))
		}
	}
	for _, window := range f.windows {
		if folder := window[chat.ID]; folder != "" {
			return folder
		}
	}
	return ""
}

// readWindow gives a window's folder for each of its chats. It reads one key of
// the window's own ItemTable, which is not the one that holds the tokens.
func readWindow(database string) map[string]string {
	var list []byte
	_ = sqlview.Read(database, func(tx *sql.Tx) error { // without it, those chats belong to no repository
		return tx.QueryRow(`SELECT CAST(value AS BLOB) FROM ItemTable WHERE key = 'composer.composerData'`).Scan(&list)
	})
	folder, folders := editor.Workspace(filepath.Dir(database)), map[string]string{}
	for _, id := range jsonl.ValueOf(list).Get("allComposers").Strings("composerId") {
		folders[id] = folder
	}
	return folders
}

// projectOf returns the folder named by a slug that a transcript is in, or "".
func projectOf(path string) string {
	project, _, found := strings.Cut(path, string(filepath.Separator)+transcripts+string(filepath.Separator))
	if !found {
		return ""
	}
	return project
}

// commandLineFolders returns the folders in which the command line keeps its chats, one for each project: chats/<hash>.
func commandLineFolders(home string) (folders []string) {
	for _, chats := range []string{filepath.Join(home, "chats"), filepath.Join(home, "..", ".config", "cursor", "chats")} {
		for _, hash := range disk.Entries(chats) {
			folders = append(folders, filepath.Join(chats, hash.Name()))
		}
	}
	return folders
}

// commandLineStore returns the folder that the command line has for a chat, or "".
func commandLineStore(ref transcript.Ref) string {
	project := projectOf(ref.Path)
	if project == "" {
		return ""
	}
	for _, folder := range commandLineFolders(filepath.Join(project, "..", "..")) {
		if found := disk.Existing(filepath.Join(folder, ref.ID)); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

func aboutStore(store string) (dir, title string) {
	about := disk.Object(filepath.Join(store, "meta.json")) // older versions write none
	return about.Get("cwd").String(), about.Get("title").String()
}

// aboutTranscript returns a transcript's folder and title. A folder that is
// neither on this machine nor known to the command line goes by its slug.
func aboutTranscript(ref transcript.Ref) (dir, title string) {
	if store := commandLineStore(ref); store != "" {
		dir, title = aboutStore(store)
	}
	project := projectOf(ref.Path)
	if dir != "" || project == "" {
		return dir, title
	}
	slug := filepath.Base(project)
	if found := disk.Slugs(slugOf).Folder(slug); found != "" {
		return found, title
	}
	for _, folder := range commandLineFolders(filepath.Join(project, "..", "..")) {
		if chats := disk.Entries(folder); len(chats) > 0 {
			if known, _ := aboutStore(filepath.Join(folder, chats[0].Name())); slugOf(known) == slug {
				return known, title
			}
		}
	}
	return slug, title
}

// slugOf is how Cursor names a folder: "srv-my-shop" for "/srv/my shop".
func slugOf(path string) string {
	isOther := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(path, isOther), "-")
}
