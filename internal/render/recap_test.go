package render

import (
	"testing"

	"archie"
)

func TestRecapIsInOrderAndInert(t *testing.T) {
	got := Notes{Command: "/asks"}.Recap([]archie.Ask{
		{Question: "Is the cache\nshared?", Sequence: 3, Status: archie.NoReply, Pointer: archie.Pointer{Sequence: 3}},
		{Question: "Who owns it?", Sequence: 7, Status: archie.Answered, Pointer: archie.Pointer{Sequence: 9}, AnswerExcerpt: "Ana does."},
		{Question: "Which port?", Sequence: 3, Status: archie.Answered, Pointer: archie.Pointer{Sequence: 5}, AnswerExcerpt: "Port \x1b[31m3000."},
	})
	want := `Answered earlier in this turn (/asks #5 shows it all):
  Which port? — seq 5: Port 3000.
  Who owns it? — seq 9: Ana does.
Not answered:
  Is the cache shared? — seq 3`
	if got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
