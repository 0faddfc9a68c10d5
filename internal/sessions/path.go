package sessions

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"archie/internal/agent"
	"archie/internal/jsonl"
)

const (
	stdinPath    = "-"
	headSize     = 64 << 10 // how much of a file decides whose it is
	longHeadSize = 4 << 20  // and how much, where its first records are long or damaged
)

// looksLikePath reports whether a name cannot be an id.
func looksLikePath(name string) bool { return name == stdinPath || strings.ContainsAny(name, `/\.`) }

// byPath takes a file, or standard input, for the transcript of the agent that recognises it.
func (f *Finder) byPath(name string) (Found, error) {
	source, err := f.identify(name)
	if err != nil {
		return Found{}, &ReadError{name, err}
	}
	file := Found{Source: source, Handle: name}
	if store, ok := f.Agent(source.Agent).(agent.Store); ok && name != stdinPath {
		return f.lastIn(store, file)
	}
	return file, nil
}

func (f *Finder) identify(name string) (source agent.Source, err error) {
	if name == stdinPath {
		if f.Stdin == nil {
			return source, errors.New("there is none")
		}
		source.Path = stdinPath
		source.Stream, err = jsonl.NewStream(f.Stdin)
		if err == nil {
			source.Agent, err = f.recognise(source.Stream, stdinPath)
		}
		return source, err
	}
	source.Path = f.Env.Abs(name)
	stream, err := source.Open()
	if err != nil {
		return source, err
	}
	if info, err := os.Stat(source.Path); err == nil {
		source.Modified, source.Size = info.ModTime(), info.Size()
	}
	source.Agent, err = f.recognise(stream, source.Path)
	return source, errors.Join(err, stream.Close())
}

// recognise names the agent that wrote a stream. Where its start is too little to
// tell, as with an empty file, the first one chosen gets to try. The stream of a
// file is used up; that of standard input is not.
func (f *Finder) recognise(stream *jsonl.Stream, path string) (string, error) {
	writer := f.writerOfHead(stream.Head(headSize), path)
	if writer == nil {
		writer = f.writerOfHead(stream.Head(longHeadSize), path)
	}
	if writer == nil {
		if kind := otherFormat(stream.Head(headSize)); kind != "" {
			return "", fmt.Errorf("%w: it looks like %s", agent.ErrNotTranscript, kind)
		}
		if path != stdinPath {
			writer = f.writerOfHead(pastFirstLine(stream), path)
		}
	}
	switch {
	case writer == nil:
		return cmp.Or(f.Only, f.Agents[0].Name()), nil
	case !f.Chosen(writer.Name()):
		return "", fmt.Errorf("it was written by %s, which --agent leaves out", writer.Label())
	}
	return writer.Name(), nil
}

// writerOfHead returns the agent that best recognises the start of a file, or nil.
// Of equals it is the first, unless that one opens the file and finds another's tables.
func (f *Finder) writerOfHead(head []byte, path string) (writer agent.Agent) {
	best := agent.NoMatch
	for _, a := range f.Agents {
		match := a.Recognises(head)
		if match > best || match == best && disowns(writer, path) {
			writer, best = a, match
		}
	}
	return writer
}

// disowns reports whether an agent keeps its sessions in a database, and this is not one of its own.
func disowns(a agent.Agent, path string) bool {
	store, ok := a.(agent.Store)
	if !ok {
		return false
	}
	_, err := store.Sessions(path)
	return errors.Is(err, agent.ErrNotTranscript)
}

// pastFirstLine returns the head of what follows a first line of any length.
func pastFirstLine(stream *jsonl.Stream) []byte {
	lines := bufio.NewReaderSize(stream, headSize)
	for err := bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		_, err = lines.ReadSlice('\n')
	}
	head, _ := lines.Peek(headSize) // reading the file will meet the same error
	return head
}

// otherFormat says what a file that starts with head looks like, or "" if it may yet be a transcript.
func otherFormat(head []byte) string {
	const enoughRecords = 100 // with none of them known, a long log need not be read to its end
	switch text := bytes.TrimLeft(head, "\x00 \t\r\n"); {
	case len(bytes.TrimSpace(head)) == 0, len(text) == 0 && len(head) == headSize:
		return ""
	case bytes.HasPrefix(text, []byte("{\n")), bytes.HasPrefix(text, []byte("{\r\n")):
		return "indented JSON, not one record a line"
	case bytes.Count(text, []byte("\n{")) >= enoughRecords:
		return "JSON records of another kind"
	case bytes.HasPrefix(text, []byte("{")):
		return ""
	case bytes.HasPrefix(text, []byte("[")):
		return "a JSON array, not one record a line"
	case isBinary(head):
		return "binary data"
	}
	return "plain text, with no JSON records"
}

func isBinary(head []byte) bool {
	wholeFile, uncut := len(head) < headSize, head[:max(0, len(head)-utf8.UTFMax)]
	return bytes.IndexByte(head, 0) >= 0 || wholeFile && !utf8.Valid(uncut)
}
