package agent_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/transcript"
)

// The rest of the conformance suite: what holds for damaged and unusual files.

// specimen is a clean transcript, to be written again with a change.
type specimen struct {
	*transcript.Session
	content string
}

func newSpecimen(t *testing.T, f agenttest.Format) specimen {
	session := f.Play(t, twoTurns)
	return specimen{session, contentOf(t, session.Path)}
}

func (s specimen) reread(t *testing.T, content string) *transcript.Session {
	t.Helper()
	agenttest.WriteFile(t, s.Path, content)
	return mustLoad(t, finder(agenttest.Env("")), s.Path)
}

func (s specimen) lines() []string { return slices.Collect(strings.Lines(s.content)) }

func eachFile(t *testing.T, test func(*testing.T, agenttest.Format, specimen)) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		if !f.Stored { // a store's own tests damage its rows
			test(t, f, newSpecimen(t, f))
		}
	})
}

func eachFileOfLines(t *testing.T, test func(*testing.T, specimen)) {
	eachFile(t, func(t *testing.T, f agenttest.Format, s specimen) {
		if f.Lines {
			test(t, s)
		}
	})
}

// respelled writes each top-level object with its keys sorted, a long unknown field, and spaces.
func respelled(t *testing.T, content string) string {
	if items, isArray := strings.CutPrefix(content, "["); isArray {
		items = strings.ReplaceAll(strings.TrimSuffix(items, "]"), `},{"ts"`, `}{"ts"`)
		return "[" + strings.ReplaceAll(strings.TrimSpace(respelled(t, items)), "\n", ",") + "]"
	}
	var out strings.Builder
	for in := json.NewDecoder(strings.NewReader(content)); in.More(); {
		var fields map[string]json.RawMessage
		agenttest.Check(t, in.Decode(&fields))
		fields["aaa"] = json.RawMessage(`{"type":"user","pad":"` + strings.Repeat("x", 70<<10) + `"}`)
		spaced, err := json.MarshalIndent(fields, "", " ")
		agenttest.Check(t, err)
		out.WriteString(strings.ReplaceAll(string(spaced), "\n", "") + "\n")
	}
	return out.String()
}

func TestOtherSpellingsReadTheSame(t *testing.T) {
	eachFile(t, func(t *testing.T, f agenttest.Format, s specimen) {
		var zipped bytes.Buffer
		zipper := gzip.NewWriter(&zipped)
		_, err := zipper.Write([]byte(s.content))
		packer, errZstd := zstd.NewWriter(nil)
		wide, errWide := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s.content)
		agenttest.Check(t, errors.Join(err, zipper.Close(), errZstd, errWide))
		spellings := map[string]string{
			"a byte order mark": "\uFEFF" + s.content,
			"CRLF":              strings.ReplaceAll(s.content, "\n", "\r\n"),
			"escapes":           strings.ReplaceAll(s.content, "?", `\u003f`),
			"other times":       strings.ReplaceAll(s.content, `:00Z"`, `:00.000+00:00"`),
			"blank lines":       s.content + "\n \n",
			"keys":              respelled(t, s.content),
			"UTF-16":            wide,
			"gzip":              zipped.String(),
			"zstd":              string(packer.EncodeAll([]byte(s.content), nil)),
		}
		if f.Lines {
			spellings["NUL runs"] = "\x00\x00" + strings.ReplaceAll(s.content, "\n", "\x00\x00\n\x00")
			spellings["an unknown record"] = s.content + `{"type":"novel","text":"Is it new?"}` + "\n"
			spellings["half a last line"] = s.content + s.lines()[s.Events[0].Seq-1][:40]
		}
		for name, content := range spellings {
			t.Run(name, func(t *testing.T) {
				got := s.reread(t, content)
				if exactly(got.Events) != exactly(s.Events) || got.Damage.Lines > 0 || got.ID != s.ID || got.Dir != s.Dir {
					t.Errorf("got %+v", got)
				}
			})
		}
	})
}

func TestBadTextBecomesValid(t *testing.T) {
	eachFile(t, func(t *testing.T, _ agenttest.Format, s specimen) {
		got := s.reread(t, strings.ReplaceAll(s.content, "Which port", `Which \ud800 `+"\xff"))
		if text := got.Events[0].Text; text != "Which \uFFFD \uFFFD?" {
			t.Errorf("got %q", text)
		}
	})
}

func TestMissingTimesChangeNothingElse(t *testing.T) {
	eachFile(t, func(t *testing.T, _ agenttest.Format, s specimen) {
		agenttest.Expect(t, s.reread(t, strings.NewReplacer(`"timestamp"`, `"other"`, `"ts"`, `"other"`).Replace(s.content)).Events, agenttest.Outline(s.Events))
	})
}

func TestWholeRecordsAreRecovered(t *testing.T) {
	eachFileOfLines(t, func(t *testing.T, s specimen) {
		for i := range len(s.lines()) - 1 {
			lines := s.lines()
			lines[i] = strings.TrimSuffix(lines[i], "\n")
			agenttest.Expect(t, s.reread(t, strings.Join(lines, "")).Events, agenttest.Outline(s.Events))
		}
		// The last reply stands behind every possible beginning of the first prompt.
		last, prompt := s.Events[len(s.Events)-1].Seq, s.lines()[s.Events[0].Seq-1]
		for cut := 1; cut < len(prompt)-1; cut++ {
			lines := s.lines()
			lines[last-1] = prompt[:cut] + lines[last-1]
			if got := s.reread(t, strings.Join(lines, "")); exactly(got.Events) != exactly(s.Events) || got.Damage.First != last {
				t.Fatalf("after %q: got %+v", prompt[:cut], got)
			}
		}
	})
}

func TestADamagedLineCostsOnlyItself(t *testing.T) {
	eachFileOfLines(t, func(t *testing.T, s specimen) {
		for _, bad := range []string{"garbage", `[1]`, `{"type":"user","cut":"sho`, `{"a":` + strings.Repeat("[", 20_000)} {
			for i := range s.lines() {
				lines := s.lines()
				lines[i] = bad + "\n"
				got := s.reread(t, strings.Join(lines, ""))
				if got.Damage.Lines != 1 || got.Damage.First != i+1 {
					t.Errorf("line %d: damage %+v", i+1, got.Damage)
				}
				for _, want := range s.Events {
					kept := func(e transcript.Event) bool { return e.Seq == want.Seq && e.Text == want.Text && !e.Rewound }
					if want.Seq != i+1 && !slices.ContainsFunc(got.Events, kept) {
						t.Errorf("line %d: lost %+v", i+1, want)
					}
				}
			}
		}
	})
}

func TestAPromptOfTheWrongShapeIsDamage(t *testing.T) {
	eachFileOfLines(t, func(t *testing.T, s specimen) {
		lines, seq := s.lines(), s.Events[0].Seq
		lines[seq-1] = regexp.MustCompile(`\[[^[]*Which port[^]]*\]|"Which port\?"`).ReplaceAllString(lines[seq-1], "7")
		if got := s.reread(t, strings.Join(lines, "")); got.Damage.Lines != 1 || got.Damage.First != seq {
			t.Errorf("got %+v", got.Damage)
		}
	})
}

func TestAPromptThatLostItsWordsIsDamage(t *testing.T) {
	eachFileOfLines(t, func(t *testing.T, s specimen) {
		lines, seq := s.lines(), s.Events[0].Seq
		lines[seq-1] = regexp.MustCompile(`"[^"]*Which port\?[^"]*"`).ReplaceAllString(lines[seq-1], "null")
		if got := s.reread(t, strings.Join(lines, "")); got.Damage.Lines != 1 || got.Damage.First != seq {
			t.Errorf("got %+v", got.Damage)
		}
	})
}

func TestAVeryLongFirstLineIsReadPast(t *testing.T) {
	long := `{"type":"novel","data":"` + strings.Repeat("x", 5<<20) + "\"}\n"
	eachFileOfLines(t, func(t *testing.T, s specimen) {
		agenttest.Expect(t, s.reread(t, long+s.content).Events, agenttest.Outline(s.Events))
	})
}

func TestAFileCutAnywhereKeepsWhatCameBefore(t *testing.T) {
	eachFile(t, func(t *testing.T, f agenttest.Format, s specimen) {
		if f.ByTurn {
			t.Skip("a cut response is another response, which its own tests look at")
		}
		for cut := strings.Index(s.content, "Port 3000."); cut < len(s.content); cut += 3 {
			got := s.reread(t, s.content[:cut])
			if len(got.Events) < 3 || exactly(got.Events) != exactly(s.Events[:len(got.Events)]) || f.Lines && got.Damage.Lines > 0 {
				t.Fatalf("cut at %d: got %+v", cut, got)
			}
		}
	})
}

func TestAnEmptyFileSaysSo(t *testing.T) {
	eachFile(t, func(t *testing.T, f agenttest.Format, s specimen) {
		agenttest.WriteFile(t, s.Path, "")
		if got := agenttest.Read(t, f.Agent, s.Ref); !got.Empty || len(got.Events) > 0 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestWhatIsNoTranscriptIsAnError(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		s := f.Play(t, "")
		for _, content := range []string{"a,b\n1,2\n", "[1,2]\n", "\x7fELF\x02\x00\x01\n", `{"level":"info"}` + "\n", `{"messages":[{"role":"user"}]}`} {
			agenttest.WriteFile(t, s.Path, content)
			if _, err := f.Agent.Read(agent.Source{Ref: s.Ref}); !errors.Is(err, agent.ErrNotTranscript) {
				t.Errorf("%q gave %v", content, err)
			}
		}
		for _, path := range []string{t.TempDir(), s.Path + ".gone"} {
			if _, err := f.Agent.Read(agent.Source{Ref: transcript.Ref{Path: path}}); err == nil {
				t.Errorf("%s was read", path)
			}
		}
	})
}

func TestStandardInput(t *testing.T) {
	eachFile(t, func(t *testing.T, f agenttest.Format, s specimen) {
		find := finder(agenttest.Env(""))
		find.Stdin = strings.NewReader(s.content)
		if got := mustLoad(t, find, "-"); exactly(got.Events) != exactly(s.Events) || got.ID != s.ID && !f.Anonymous {
			t.Errorf("got %+v", got)
		}
	})
}
