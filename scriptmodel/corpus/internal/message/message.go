// Package message spells places in a file, and users' text, for errors and notes.
package message

import (
	"fmt"
	"strconv"
	"strings"
)

// A Place is where a user would look in a file. The zero value is the whole file.
type Place struct {
	number int32
	isRow  bool
}

// Line returns the place of a line of text, counted from 1.
func Line(number int) Place { return Place{number: int32(number)} }

// Row returns the place of a spreadsheet's row, counted from 1.
func Row(number int) Place { return Place{int32(number), true} }

// Down returns the place that is some lines into a value that starts at p.
func (p Place) Down(lines int) Place {
	if !p.isRow {
		p.number += int32(lines)
	}
	return p
}

func (p Place) String() string {
	if p.isRow {
		return fmt.Sprint("row ", p.number)
	}
	return fmt.Sprint("line ", p.number)
}

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	if p == (Place{}) {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Quote puts users' text into a message, shortened if need be.
func Quote(text string) string {
	const longest = 60
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		text = short + "…"
	}
	return strconv.Quote(text)
}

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
