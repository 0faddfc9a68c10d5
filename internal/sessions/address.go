package sessions

import (
	"strconv"
	"strings"
)

// Address is the place of one message, written SESSION#SEQ: 5e1f0c2a#412.
type Address struct {
	Session string // an id, a prefix of one or a path; "" for the session at hand, as in #412
	Seq     int
}

// ParseAddress reports whether text ends in "#" and a number, and splits it there.
// Any other text is returned as a Session with no Seq.
func ParseAddress(text string) (Address, bool) {
	mark := strings.LastIndexByte(text, '#')
	seq, err := strconv.ParseUint(text[mark+1:], 10, 31)
	if mark < 0 || err != nil {
		return Address{Session: text}, false
	}
	return Address{text[:mark], int(seq)}, true
}

func (a Address) String() string { return a.Session + "#" + strconv.Itoa(a.Seq) }
