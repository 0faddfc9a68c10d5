// Package internal knows which code an index was written by. It sits above the other packages so that it can embed them.
package internal

import (
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// sources are those of the index and of all that it imports: the code that decides what is stored of a transcript.
//
//go:embed agent/*.go agent/*/*.go index/*.go jsonl/*.go lang/*.go parallel/*.go paths/*.go prose/*.go
//go:embed record/*.go redact/*.go rules/*.go sessions/*.go shell/*.go sqlview/*.go transcript/*.go
var sources embed.FS

// Fingerprint changes whenever a reader, a rule or a mask does, so nobody has to raise a number.
// It goes by the sources, and not by the binary, so that the command and a program that links
// the library agree, and do not read every transcript again after each other.
var Fingerprint = sync.OnceValue(func() string { return fingerprintOf(sources) })

func fingerprintOf(files fs.FS) string {
	hash, buffer := crc32.NewIEEE(), make([]byte, 16<<10)
	// Nothing can fail in reading what is embedded.
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasSuffix(path, "_test.go") {
			file, _ := files.Open(path)
			_, _ = io.CopyBuffer(hash, file, buffer)
		}
		return nil
	})
	return fmt.Sprintf("%08x", hash.Sum32())
}
