package jsonl

import (
	"fmt"
	"strings"
	"testing"
)

func numbersIn(array Value) string {
	var numbers []string
	for position, record := range array.Records() {
		number := fmt.Sprint(position, ":", record.Get("n").Int())
		if record.Broken() {
			number += "!"
		}
		numbers = append(numbers, number)
	}
	return strings.Join(numbers, " ")
}

func TestSalvageKeepsTheElementsBeforeACut(t *testing.T) {
	const array = `[{"n":1} , {"n":2,"s":"]}"}]`
	const document = ` { "id" : "a", "list" : ` + array + `, "end":1}`
	for cut := range len(document) + 1 {
		kept, want := document[:cut], ""
		if strings.Contains(kept, `"]}"}`) {
			want = "1:1 2:2"
		} else if strings.Contains(kept, `1}`) {
			want = "1:1"
		}
		object, whole := Salvage([]byte(kept))
		if got := numbersIn(object.Get("list")); got != want || whole != (kept == document) {
			t.Errorf("%q gave %q, whole %t", kept, got, whole)
		}
		if _, start, found := strings.Cut(kept, `"list" : `); found && len(start) <= len(array) {
			items, whole := SalvageArray([]byte(start))
			if got := numbersIn(items); got != want || whole != (start == array) {
				t.Errorf("%q gave %q, whole %t", start, got, whole)
			}
		}
	}
}

func TestABrokenRecordLeavesTheOthersWhole(t *testing.T) {
	items, _ := SalvageArray([]byte(`[{"n":1},7,{"n" 3},{"n":4}]`))
	if got, want := numbersIn(items), "1:1 2:0! 3:0! 4:4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
