// Package editor says where VS Code and the editors made from it keep their data,
// and which folder a window had open. Each has a User folder:
//
//	User/globalStorage/…                       what is not tied to a window, and each extension's own
//	User/workspaceStorage/<hash>/…             what belongs to one folder or workspace
//	User/workspaceStorage/<hash>/workspace.json  {"folder":"file:///srv/shop"}
package editor

import (
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"archie/internal/agent/disk"
	"archie/internal/paths"
)

// appFolders returns where Linux, macOS and Windows keep programs' data, this
// system's first. A home folder that was copied from another has one of the others.
func appFolders(env paths.Env) []string {
	linux := env.XDG("XDG_CONFIG_HOME", ".config")
	mac := env.InHome("Library", "Application Support")
	windows := env.Folder("APPDATA", "AppData", "Roaming")
	switch runtime.GOOS {
	case "darwin":
		return []string{mac, linux, windows}
	case "windows":
		return []string{windows, linux, mac}
	}
	return []string{linux, mac, windows}
}

// Usual returns where this system has an editor's User folder, whether or not it exists.
func Usual(env paths.Env, editor string) string {
	folder := appFolders(env)[0]
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, editor, "User")
}

// Installed returns those User folders of some editors that exist.
func Installed(env paths.Env, editors ...string) []string {
	var users []string
	for _, folder := range disk.Existing(appFolders(env)...) {
		for _, editor := range editors {
			users = append(users, filepath.Join(folder, editor, "User"))
		}
	}
	return disk.Existing(users...)
}

// Code returns the User folders that exist of VS Code and its builds, on a desktop or a server.
func Code(env paths.Env) []string {
	users := Installed(env, "Code", "Code - Insiders", "Code - OSS", "VSCodium", "Positron")
	users = append(users, disk.Existing(env.InHome(".vscode-server", "data", "User"), env.InHome(".vscode-server-insiders", "data", "User"))...)
	if data := env.XDG("XDG_DATA_HOME", ".local", "share"); data != "" {
		users = append(users, disk.Existing(filepath.Join(data, "code-server", "User"))...)
	}
	return users
}

// With puts the usual place of something before those where it was found, unless it is one of them.
func With(usual string, found []string) []string {
	if usual == "" || slices.Contains(found, usual) {
		return found
	}
	return append([]string{usual}, found...)
}

// Workspace returns the folder that one of the folders in workspaceStorage stands for, or "".
// A workspace of several folders counts as the one that holds its .code-workspace file.
func Workspace(storage string) string {
	about := disk.Object(filepath.Join(storage, "workspace.json"))
	if file := about.Get("workspace").String(); file != "" {
		parent, _ := path.Split(file)
		return FolderOf(parent)
	}
	return FolderOf(about.Get("folder").String())
}

// FolderOf returns the path in a URI, of this machine or a remote one: "file:///c%3A/my%20shop" is `c:\my shop` on Windows.
func FolderOf(uri string) string {
	// url.Parse refuses the escapes that a remote's name has: vscode-remote://wsl%2Bubuntu/srv/shop.
	scheme, rest, _ := strings.Cut(uri, "://")
	host, escaped, found := strings.Cut(rest, "/")
	folder, err := url.PathUnescape(escaped)
	if !found || err != nil {
		return ""
	}
	folder = strings.ToValidUTF8(strings.TrimSuffix(folder, "/"), "\uFFFD")
	switch hasDrive := len(folder) > 1 && folder[1] == ':'; {
	case hasDrive:
		return filepath.FromSlash(folder)
	case scheme == "file" && host != "":
		return filepath.FromSlash("//" + host + "/" + folder)
	}
	return "/" + folder
}
