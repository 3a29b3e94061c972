package table

import (
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
)

// Notes returns, once each, the lines in the column "notes" of a table of fits.
// A line that not all values of the column by have starts with those that do.
func Notes(df dataframe.DataFrame, by string) (notes []string) {
	owners, notedIn := df.Col(by).Records(), map[string][]string{}
	for row, text := range df.Col("notes").Records() {
		for note := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' }) {
			if notedIn[note] == nil {
				notes = append(notes, note)
			}
			if !slices.Contains(notedIn[note], owners[row]) {
				notedIn[note] = append(notedIn[note], owners[row])
			}
		}
	}
	all := len(slices.Compact(slices.Sorted(slices.Values(owners))))
	for i, note := range notes {
		if where := notedIn[note]; len(where) < all {
			notes[i] = strings.Join(where, ", ") + ": " + note
		}
	}
	return notes
}
