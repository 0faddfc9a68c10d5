package sessions

import "testing"

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]Address{
		"5e1f0c2a#412":     {"5e1f0c2a", 412},
		"#7":               {"", 7},
		"c#/log.jsonl#3":   {"c#/log.jsonl", 3},
		"c#/log.jsonl":     {"c#/log.jsonl", 0},
		"412":              {"412", 0},
		"5e1f#":            {"5e1f#", 0},
		"5e1f#-2":          {"5e1f#-2", 0},
		"5e1f#99999999999": {"5e1f#99999999999", 0},
	} {
		got, ok := ParseAddress(text)
		if got != want || ok != (want.Seq > 0) || ok && got.String() != text {
			t.Errorf("%q: got %+v, %v", text, got, ok)
		}
	}
}
