package table

import (
	"fmt"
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

// Percent shows a share, such as 0.254, as "25%".
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
