package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/seeded"
)

// drawRecord returns a record of any kind, whose texts may look like records themselves.
func drawRecord(t *rapid.T) string {
	one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
	text := one("Why?", "Red", "", `a\"b\`, "商🛒\n", user("Is it?"), `","type":"user","isMeta":true,"x":"`, strings.Repeat(`long "}] `, 40),
		refusal+"Why?", "<task-notification>", "<local-command-stdout>", "[Request interrupted by user]") + one("", "", rapid.String().Draw(t, "text"))
	body := one(
		user(text), userWith("["+textBlock(text)+`,{"type":"image"}]`), slash("/explain", text), failed(text), answered(quote(text)), form,
		failed("No.", `"userFeedback":`+quote(text)), userWith(`[{"type":"tool_result","content":[`+textBlock(text)+`]}]`),
		assistant(textBlock(text)), assistant(`{"type":"thinking","thinking":`+quote(text)+`}`),
		assistant(`{"type":"tool_use","id":"t1","name":"`+one("Bash", "CronCreate")+`","input":{"type":"text","prompt":`+quote(text)+`}}`),
		`{"type":"assistant","message":{`+one(`"stop_reason":"end_turn"`, `"stop_reason":"tool_use"`, `"model":"<synthetic>"`)+`,"content":`+quote(text)+`}}`,
		attachment(`"type":"`+one("queued_command", "file")+`","commandMode":"`+one("prompt", "task-notification")+`","prompt":`+quote(text)),
		queued(one("enqueue", "remove", "dequeue", "popAll"), text), `{"type":"system","subtype":"local_command","content":`+quote(text)+`}`,
		`{"type":"progress","data":`+user(text)+`}`, `{"type":"ai-title","aiTitle":`+quote(text)+`}`,
	)
	return object(body[1:len(body)-1], `"sessionId":"s1"`,
		one(`"cwd":"/shop"`, `"cwd":"/web"`, `"cwd":null`),
		one(`"uuid":"u1"`, `"uuid":null`, `"parentUuid":"u1"`, `"timestamp":"2026-03-02T09:00:00.5Z"`),
		one(`"isMeta":false`, `"usage":{"isMeta":true}`, `"entrypoint":"sdk-cli"`, human, `"promptSource":"queued"`, `"turnOrigin":"scheduled"`,
			`"isMeta":true`, `"isSidechain":true`, `"isCompactSummary":true`, `"isApiErrorMessage":true`, `"isAbortedMidStream":true`))
}

// respell writes a value again with its keys in any order, any spacing, and any strings in escapes.
func respell(t *rapid.T, raw []byte) string {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	var text string
	var parts []string
	space := rapid.SampledFrom([]string{"", " ", "\t"}).Draw(t, "space")
	switch {
	case raw[0] == '{' && json.Unmarshal(raw, &members) == nil:
		for _, key := range rapid.Permutation(slices.Sorted(maps.Keys(members))).Draw(t, "keys") {
			parts = append(parts, respell(t, []byte(quote(key)))+":"+respell(t, members[key]))
		}
		return space + object(parts...) + space
	case raw[0] == '[' && json.Unmarshal(raw, &items) == nil:
		for _, item := range items {
			parts = append(parts, respell(t, item))
		}
		return space + "[" + strings.Join(parts, ",") + "]" + space
	case raw[0] == '"' && space == "\t" && json.Unmarshal(raw, &text) == nil && !strings.HasPrefix(text, "2026-"): // time.Time takes no escapes
		for _, unit := range utf16.Encode([]rune(text)) {
			parts = append(parts, fmt.Sprintf(`\u%04x`, unit))
		}
		return `"` + strings.Join(parts, "") + `"`
	}
	return space + string(raw) + space
}

func sameAsPlain(t *rapid.T) {
	data := []byte(`{"type":"last-prompt"}` + "\n") // progress records alone are no transcript
	for range rapid.IntRange(1, 12).Draw(t, "records") {
		data = append(data, respell(t, []byte(drawRecord(t)))+"\n"...)
	}
	if got, want := fmt.Sprintf("%+v", read(t, data)), fmt.Sprintf("%+v", readPlainly(t, data)); got != want {
		t.Fatalf("%s\ngot  %s\nwant %s", data, got, want)
	}
}

func TestSameAsAPlainReader(t *testing.T) { seeded.Check(t, sameAsPlain) }

func FuzzSameAsAPlainReader(f *testing.F) {
	f.Add(bytes.Repeat([]byte("any long seed\x00\x00\x00"), 1000))
	f.Fuzz(rapid.MakeFuzz(sameAsPlain))
}

// FuzzRead takes any bytes for a transcript.
func FuzzRead(f *testing.F) {
	f.Add(script("user: Why?", "pre: Wait.", "tool: t1", "steer: How?", "notify: t1", "stop:", "say: So.", "title: T"))
	f.Add(script(queued("enqueue", "A"), queued("remove", ""), user("A", `"parentUuid":"p"`), slash("/x", "B", `"parentUuid":"p"`)))
	f.Add(script(form, answered(`["Red"]`), failed(refusal+"<system-reminder>a</system-reminder>No")))
	f.Fuzz(func(t *testing.T, data []byte) {
		stream, err := jsonl.NewStream(bytes.NewReader(append([]byte("\n"), data...))) // so that it is no archive
		if err != nil {
			t.Fatal(err)
		}
		session, err := Agent{}.Read(agent.Source{Stream: stream})
		if errors.Is(err, agent.ErrNotTranscript) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		seq := 1
		for _, e := range session.Events {
			if e.Seq < seq || e.Kind == withdrawn || !utf8.ValidString(e.Text+e.ID+e.Link+session.Title) {
				t.Fatalf("after seq %d: %+v", seq, e)
			}
			seq = e.Seq
		}
	})
}
