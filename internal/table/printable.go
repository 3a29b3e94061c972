package table

import (
	"strings"
	"unicode"
)

// Printable keeps a user's text from breaking a row that is shown, reversing
// its neighbours or steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}
