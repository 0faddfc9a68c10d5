package opencode

import (
	"bytes"
	"errors"

	"archie/internal/agent"
	"archie/internal/jsonl"
)

// `opencode export` prints a session as one object, made of the same JSON that is stored:
//
//	{"info":{"id":"ses_…"},"messages":[{"info":{"role":"user"},"parts":[…]}]}

// exportIn returns the members of an export, as far as data goes, and whether data is one.
func exportIn(data []byte) (fields jsonl.Object, whole, found bool) {
	if bytes.HasPrefix(data, []byte("Exporting session")) { // some versions print this first
		data = data[max(0, bytes.IndexByte(data, '{')):]
	}
	fields, whole = jsonl.Salvage(data)
	return fields, whole, fields.Get("info").Get("id").HasPrefix("ses_")
}

// readExport reads the members of an export, which is whole or was cut short.
func readExport(fields jsonl.Object, whole bool) conversation {
	c := conversation{sessionInfo: infoOf(fields.Get("info").Object())}
	for _, entry := range fields.Get("messages").Records() {
		info := entry.Get("info")
		m := decodeMessage(info.Get("id").String(), "", info.Bytes())
		for part := range entry.Get("parts").Items() {
			m.addPart("", "", part.Bytes())
		}
		m.damaged = m.damaged || !entry.Get("parts").IsArray() || entry.Broken()
		c.messages = append(c.messages, m)
	}
	whole = whole && fields.Get("messages").IsArray()
	if !whole {
		c.messages = append(c.messages, &message{damaged: true})
	}
	return c
}

// readStream reads standard input, where only an export can be.
func readStream(source agent.Source) (conversation, error) {
	data, err := source.ReadAll()
	if err != nil {
		return conversation{}, err
	}
	fields, whole, found := exportIn(data)
	if !found {
		return conversation{}, errors.New("an OpenCode session cannot be read from a stream: give its path, or the output of `opencode export`")
	}
	return readExport(fields, whole), nil
}
