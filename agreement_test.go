package archie

// Whatever happens to transcripts, every command agrees, all that was said and not forgotten is there, and
// nothing forgotten is. A world does things to real files, and keeps a plain account of what should follow.
//
//	go test -run TestEveryCommandAgrees -rapid.checks 3000 -rapid.seed 7

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"archie/internal/agent/agenttest"
	"archie/internal/index"
	"archie/internal/seeded"
)

// line is one message. Its text has a word that no other has.
type line struct {
	role       Role
	word, text string
	secret     string // that it names or uses
	time       time.Time
}

// file is a transcript of a session. Each session may have one in each of two folders.
type file struct{ folder, id string }

var (
	worldIDs   = []string{"aaaa", "bbbb"}
	worldFiles = []file{{"shop", "aaaa"}, {"other", "aaaa"}, {"shop", "bbbb"}}
	lineWords  = regexp.MustCompile(`zq\d+x`)
)

type world struct {
	*rapid.T
	test    *testing.T
	archive *Archive
	now     time.Time
	words   int

	files    map[file][]line
	kept     map[string]map[string]line // what the index should hold of each session, by word
	through  map[string]time.Time       // up to when a session is forgotten
	hidden   map[string]bool            // the words and secrets that the index must never hold again
	outdated bool
}

func TestEveryCommandAgrees(t *testing.T) {
	steps := map[string]func(*world){
		"append": (*world).append, "append again": (*world).append, "cut": (*world).cut, "replace": (*world).replace,
		"copy": (*world).copy, "delete": (*world).delete, "scan": (*world).scan, "check": (*world).check,
		"forget": (*world).forget, "upgrade": (*world).upgrade,
	}
	names := slices.Sorted(maps.Keys(steps))
	seeded.CheckFew(t, func(r *rapid.T) {
		w := &world{
			T: r, test: t, archive: &Archive{Home: t.TempDir()}, now: agenttest.Start, files: map[file][]line{},
			kept: map[string]map[string]line{"aaaa": {}, "bbbb": {}}, through: map[string]time.Time{}, hidden: map[string]bool{},
		}
		w.append()
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(rapid.Permutation(names).Draw(r, "likeliest")), 10, 25).Draw(r, "steps") {
			w.Log(name)
			steps[name](w)
		}
		w.check()
	})
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) tick() time.Time {
	w.now = w.now.Add(time.Minute)
	return w.now
}

func (w *world) newLine(role Role, text string) line {
	w.words++
	word := fmt.Sprintf("zq%dx", w.words)
	return line{role: role, word: word, text: strings.ReplaceAll(text, " WORD", " "+word), time: w.tick()}
}

func (w *world) path(f file) string {
	return filepath.Join(w.archive.Home, ".claude", "projects", f.folder, f.id+".jsonl")
}

func (w *world) write(f file, lines []line) {
	const record = `{"type":%q,"message":{"content":[{"type":"text","text":%q}],"stop_reason":"end_turn"},"uuid":%q,"timestamp":%q,"sessionId":%q,"cwd":"/srv/shop"}` + "\n"
	var content strings.Builder
	for _, l := range lines {
		fmt.Fprintf(&content, record, l.role, l.text, l.word, l.time.Format(time.RFC3339), f.id)
		w.Log(f, l.time.Format(time.TimeOnly), l.text)
	}
	agenttest.WriteFile(w.test, w.path(f), content.String())
	w.must(os.Chtimes(w.path(f), w.tick(), w.now))
	w.files[f] = lines
}

// anyFile returns a file, which need not be there, and a copy of its lines.
func (w *world) anyFile() (file, []line) {
	f := rapid.SampledFrom(worldFiles).Draw(w.T, "file")
	return f, slices.Clone(w.files[f])
}

func (w *world) append() {
	f, lines := w.anyFile()
	for _, kind := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 3).Draw(w.T, "turns") {
		switch kind {
		case 0:
			lines = append(lines, w.newLine(User, "Where is parcel WORD?"), w.newLine(Assistant, "The parcel is in depot WORD."))
		case 1:
			lines = append(lines, w.newLine(User, "Pack box WORD."), w.newLine(Assistant, "Shall I send the box by van WORD today?"))
		case 2:
			lines = append(lines, w.newLine(User, "Who signed for WORD?"))
		default:
			secret := fmt.Sprintf("%s%03d", strings.Repeat("k7V", 4), w.words)
			named, used := w.newLine(User, "Set DB_PASSWORD="+secret+" on WORD."), w.newLine(User, "Why does "+secret+" fail on WORD?")
			named.secret, used.secret = secret, secret
			lines = append(lines, named, used, w.newLine(Assistant, "It fails because host WORD is down."))
		}
	}
	w.write(f, lines)
}

func (w *world) cut() {
	if f, lines := w.anyFile(); len(lines) > 0 {
		from := rapid.IntRange(0, len(lines)-1).Draw(w.T, "from")
		w.write(f, slices.Delete(lines, from, rapid.IntRange(from+1, len(lines)).Draw(w.T, "to")))
	}
}

func (w *world) replace() {
	if f, lines := w.anyFile(); len(lines) > 0 {
		l := &lines[rapid.IntRange(0, len(lines)-1).Draw(w.T, "line")]
		then := l.time
		*l = w.newLine(l.role, map[Role]string{User: "Is crate WORD lost?", Assistant: "No, it is on shelf WORD."}[l.role])
		l.time = then
		if w.outdated { // at the same time, it could not be told from one that an older reader had misread
			l.time = then.Add(time.Second)
		}
		w.write(f, lines)
	}
}

func (w *world) copy() {
	at := rapid.IntRange(0, 1).Draw(w.T, "from")
	if lines := w.files[worldFiles[at]]; lines != nil {
		w.write(worldFiles[1-at], lines)
	}
}

func (w *world) delete() {
	f, _ := w.anyFile()
	w.must(os.RemoveAll(w.path(f)))
	delete(w.files, f)
}

// live returns the lines that a session's transcripts hold, by word.
func (w *world) live(id string) map[string]line {
	live := map[string]line{}
	for _, f := range worldFiles {
		for _, l := range w.files[f] {
			if f.id == id {
				live[l.word] = l
			}
		}
	}
	return live
}

// refreshed notes what any command that looks across sessions adds to the index.
func (w *world) refreshed() {
	w.outdated = false
	for _, id := range worldIDs {
		mentions := map[string]int{}
		for word, l := range w.live(id) {
			if l.time.After(w.through[id]) {
				w.kept[id][word] = l
			} else {
				w.hidden[word] = true
			}
			mentions[l.secret]++
			if l.secret != "" && mentions[l.secret] == 2 {
				w.hidden[l.secret] = true
			}
		}
	}
}

func (w *world) scan() {
	_, err := w.archive.Scan(w.Context(), ScanQuery{})
	w.must(err)
	w.refreshed()
}

func (w *world) upgrade() {
	w.scan()
	db, err := sql.Open("sqlite", index.Path(w.archive.env()))
	w.must(err)
	_, err = db.ExecContext(w.Context(), `UPDATE sessions SET fingerprint = 'older'`)
	w.must(errors.Join(err, db.Close()))
	w.outdated = true
}

func (w *world) forget() {
	q := rapid.SampledFrom([]ForgetQuery{{Gone: true}, {Before: w.now.Add(-5 * time.Minute)}, {Before: w.tick()}, {Session: "bbbb"}}).Draw(w.T, "query")
	w.refreshed()
	if len(w.kept[q.Session]) == 0 {
		q.Session = ""
	}
	_, err := w.archive.Forget(w.Context(), q, nil)
	w.must(err)
	for _, id := range worldIDs {
		live, ended := w.live(id), time.Time{}
		for _, l := range w.kept[id] {
			ended = slices.MaxFunc([]time.Time{ended, l.time}, time.Time.Compare)
		}
		switch {
		case q.Session == id:
			w.through[id] = w.now.AddDate(100, 0, 0)
		case !ended.IsZero() && ended.Before(q.Before):
			w.through[id] = ended
		}
		for word, l := range w.kept[id] {
			if !l.time.After(w.through[id]) || q.Gone && live[word].word == "" {
				w.hidden[word] = true
				delete(w.kept[id], word)
			}
		}
	}
	w.checkFiles()
}

// view is what Asks and Show give of a session, but for what was forgotten, which they read from its transcript all the same.
type view struct {
	Asks     []Ask
	Messages []Message
}

func (w *world) viewOf(id string) (v view) {
	if len(w.kept[id]) == 0 {
		return v
	}
	asks, err := w.archive.Asks(w.Context(), AsksQuery{Selector: Selector{Session: id}})
	w.must(err)
	seq := 0
	for _, ask := range asks.Asks {
		if !w.hidden[lineWords.FindString(ask.Question)] {
			ask.SourceGone = ask.SourceGone || asks.Receipt.SourceGone
			v.Asks, seq = append(v.Asks, ask), ask.Pointer.Sequence
		}
	}
	shown, err := w.archive.Show(w.Context(), ShowQuery{Selector: Selector{Session: id}, Seq: seq, Context: 1000})
	w.must(err)
	v.Messages = slices.DeleteFunc(shown.Messages, func(m Message) bool { return w.hidden[lineWords.FindString(m.Text)] })
	return v
}

func (w *world) check() {
	w.refreshed()
	before := map[string]view{"aaaa": w.viewOf("aaaa"), "bbbb": w.viewOf("bbbb")}
	all, err := w.archive.AllAsks(w.Context(), AsksQuery{})
	w.must(err)
	waiting, err := w.archive.Waiting(w.Context(), WaitingQuery{})
	w.must(err)
	for _, id := range worldIDs {
		v := w.viewOf(id)
		w.same("before and after a scan", before[id], v)
		w.same("Asks and AllAsks", asksOf(id, v.Asks, false), asksOf(id, all.Asks, false))
		w.same("Asks and Waiting", asksOf(id, v.Asks, true), asksOf(id, waiting.Asks, false))
		w.checkAllIsThere(id, v)
	}
	if scan, err := w.archive.Scan(w.Context(), ScanQuery{}); err != nil || scan.Read > 0 {
		w.Fatalf("with nothing changed, a scan gives %+v, %v", scan, err)
	}
	w.checkFiles()
}

// asksOf returns a session's asks in one order, and without what only a list across sessions has.
func asksOf(id string, asks []Ask, onlyOpen bool) (v view) {
	for _, ask := range asks {
		if ask.SessionID == id && (ask.Open || !onlyOpen) {
			ask.Repo, ask.Adapter = "", ""
			v.Asks = append(v.Asks, ask)
		}
	}
	slices.SortFunc(v.Asks, func(a, b Ask) int { return strings.Compare(a.Question, b.Question) })
	return v
}

func (v view) String() string {
	text, _ := json.Marshal(v) // it has only text, numbers and times
	return strings.ReplaceAll(string(text), "},{", "},\n{")
}

func (w *world) same(what string, a, b view) {
	if a.String() != b.String() {
		w.Fatalf("%s:\n%s\n\n%s", what, a, b)
	}
}

func (w *world) checkAllIsThere(id string, v view) {
	words, live := slices.Sorted(maps.Keys(w.kept[id])), w.live(id)
	for _, word := range words {
		l, asked := w.kept[id][word], 0
		for _, ask := range v.Asks {
			asked += strings.Count(ask.Question, word)
		}
		if l.role == User && asked != strings.Count(l.text, "?") {
			w.Fatalf("%q is listed %d times in\n%s", l.text, asked, v)
		}
	}
	var shown []string
	for _, m := range v.Messages {
		word := lineWords.FindString(m.Text)
		shown = append(shown, word)
		if len(live) > 0 && m.SourceGone != (live[word].word == "") {
			w.Fatalf("%+v is wrongly marked", m)
		}
	}
	if slices.Sort(shown); len(v.Asks) > 0 && !slices.Equal(shown, words) {
		w.Fatalf("Show gives %s, want %s", shown, words)
	}
	for text := range w.hidden {
		if !lineWords.MatchString(text) && strings.Contains(v.String(), text) {
			w.Fatalf("a secret is shown in\n%s", v)
		}
	}
	if len(words) > 0 {
		word := rapid.SampledFrom(words).Draw(w.T, "searched")
		found, err := w.archive.Recall(w.Context(), RecallQuery{Words: word, Scope: Everywhere})
		w.must(err)
		if len(found.Results()) == 0 || found.Corrected != "" {
			w.Fatalf("Recall of %s gives %+v", word, found)
		}
		for _, match := range found.Matches {
			match.Rank = 0
			listed := slices.DeleteFunc(slices.Clone(v.Asks), func(ask Ask) bool { return ask.ID != match.ID })
			w.same("Asks and Recall", asksOf(id, listed, false), asksOf(id, []Ask{match}, false))
		}
	}
}

func (w *world) checkFiles() {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(index.Path(w.archive.env())), "*"))
	w.must(err)
	for _, path := range files {
		data, err := os.ReadFile(path)
		w.must(err)
		for text := range w.hidden {
			if bytes.Contains(data, []byte(text)) || bytes.Contains(data, []byte(strings.ToLower(text))) {
				w.Fatalf("%s is in %s", text, filepath.Base(path))
			}
		}
	}
}
