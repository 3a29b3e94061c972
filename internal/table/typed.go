package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/series"
)

// Typed returns a user's column of so many rows. It holds numbers if that
// changes no cell, so "007" and "1.10" stay text. Only a column with a negative
// number may lose final zeros, since as text it would gain apostrophes.
func Typed(name string, rows int, cell func(row int) string) Cells {
	decimal := regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)
	column, seen := Texts(name, cell), map[string]bool{"": true}
	whole, exact, negative := true, true, false
	for row := range rows {
		text := cell(row)
		if seen[text] {
			continue
		}
		if !decimal.MatchString(text) {
			return column
		}
		x, _ := strconv.ParseFloat(text, 64) // It is a decimal.
		seen[text], negative = true, negative || text[0] == '-'
		whole, exact = whole && !strings.Contains(text, "."), exact && strconv.FormatFloat(x, 'f', -1, 64) == text
	}
	switch {
	case len(seen) > 1 && whole:
		column.kind = series.Int
	case len(seen) > 1 && (exact || negative):
		column.kind = series.Float
	}
	return column
}

// Has reports whether the table has a column of this name, in any case.
func (l Lazy) Has(name string) bool {
	return slices.ContainsFunc(l.Columns, func(c Cells) bool { return strings.EqualFold(c.name, name) })
}

// MissingMarks are what R, pandas and spreadsheets write for a missing value.
func MissingMarks() []string { return []string{"NA", "NaN", "nan", "<NA>", "#N/A"} }
