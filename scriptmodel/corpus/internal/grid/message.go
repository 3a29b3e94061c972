package grid

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A Place is where a user would look in a file. The zero value is the whole file.
type Place struct {
	number int32
	unit   uint8
}

// AtLine returns the place of a line of text, counted from 1.
func AtLine(number int) Place { return Place{int32(number), 0} }

// AtRow returns the place of a table's row, counted from 1.
func AtRow(number int) Place { return Place{int32(number), 1} }

// AtParagraph returns the place of a document's paragraph, counted from 1.
func AtParagraph(number int) Place { return Place{int32(number), 2} }

// AtCue returns the place of a caption, counted from 1.
func AtCue(number int) Place { return Place{int32(number), 3} }

func (p Place) String() string {
	return fmt.Sprint([]string{"line ", "row ", "paragraph ", "cue "}[p.unit], p.number)
}

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	if p == (Place{}) {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Shorten cuts text after so many letters.
func Shorten(text string, letters int) string {
	if short := fmt.Sprintf("%.*s", letters, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// Quote puts users' text into a message, shortened if need be.
func Quote(text string) string { return strconv.Quote(Shorten(text, 60)) }

// QuoteAll lists users' names in a message, up to a number that can be read.
func QuoteAll(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}

// Flag spells a flag with its value so that it can be pasted into a shell.
func Flag(name, value string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.,:+-/", r)
	}
	if strings.ContainsFunc(value, isSpecial) {
		value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	return "--" + name + " " + value
}

// A Note stands for all the places at which the same thing was skipped or assumed.
type Note struct {
	// Scenario is the one that the note concerns, or "" for all.
	What, Scenario string
	First          Place
	Times          int
}

// Notes are in the order in which they first came up.
type Notes []Note

// Add counts one more place.
func (n *Notes) Add(at Place, scenario, what string) {
	const recent = 50 // A scenario's rows mostly come together, so the search can be short.
	for i := max(0, len(*n)-recent); i < len(*n); i++ {
		if known := &(*n)[i]; known.What == what && known.Scenario == scenario {
			known.Times++
			return
		}
	}
	*n = append(*n, Note{what, scenario, at, 1})
}
