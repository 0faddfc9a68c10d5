package editor

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFolderOf(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///srv/my%20shop/":                      "/srv/my shop",
		"file:///srv/a+b%23":                          "/srv/a+b#",
		"file:///c%3A/shop":                           filepath.FromSlash("c:/shop"),
		"file://nas/share/shop":                       filepath.FromSlash("//nas/share/shop"),
		"vscode-remote://ssh-remote%2Bbox/srv/%C3%A4": "/srv/ä",
		"file:///%zz":                                 "",
		"":                                            "",
	} {
		if got := FolderOf(uri); got != want {
			t.Errorf("%q gave %q, want %q", uri, got, want)
		}
	}
}

func TestAWorkspaceCountsAsTheFolderOfItsFile(t *testing.T) {
	storage := t.TempDir()
	if err := os.WriteFile(filepath.Join(storage, "workspace.json"), []byte(`{"workspace":"file:///srv/shop/all.code-workspace"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := Workspace(storage); got != "/srv/shop" {
		t.Errorf("got %q", got)
	}
}

func TestFoldersReadsAFileOnceForEachChange(t *testing.T) {
	var folders Folders
	file, reads := filepath.Join(t.TempDir(), "list"), 0
	for i, content := range []string{"a", "bb"} {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			got := folders.In(file, func(string) map[string]string {
				reads++
				return map[string]string{"id": content}
			})
			if got["id"] != content || reads != i+1 {
				t.Errorf("got %v after %d reads", got, reads)
			}
		}
	}
}
