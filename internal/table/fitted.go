package table

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Widths are in characters of JupyterLab's tables.
const (
	pageWidth    = 116 // a notebook's output on a laptop, beside the file browser
	padding      = 2
	wrappedWidth = 18 // text is still readable when it wraps at this
	keyColumns   = 2  // they say which row is which, in every table of the toolkit
)

// FittedHTML is [HTML] for a page that should not scroll sideways. In a table that
// is too wide, the columns x_low and x_high go under x. Columns that still do
// not fit go into further tables, which the reader can unfold.
func FittedHTML(df dataframe.DataFrame) string {
	columns := columnsOf(df)
	if fitting(columns) < len(columns) {
		columns = withIntervalsFolded(columns)
	}
	columns, n := shownFirst(columns)
	markup := layOut(columns[:n])
	for n < len(columns) {
		columns = slices.Concat(columns[:keyColumns], columns[n:])
		n = fitting(columns)
		var names []string
		for _, c := range columns[keyColumns:n] {
			names = append(names, c.cells[0])
		}
		markup += fmt.Sprintf(`<details class=%q><summary>More columns: %s</summary>%s</details>`,
			NoMath, html.EscapeString(strings.Join(names, ", ")), layOut(columns[:n]))
	}
	return markup
}

// shownFirst puts the n columns that are shown before those that are folded away, each in
// their own order. In a table of comparisons, what was compared and what came of it are shown.
func shownFirst(columns []column) (_ []column, n int) {
	isFinding := func(c column) bool { return slices.Contains([]string{"difference", "p", "p_adjusted"}, c.cells[0]) }
	if n = fitting(columns); !slices.ContainsFunc(columns[n:], isFinding) {
		return columns, n
	}
	rank := func(c column) int {
		return slices.Index([]bool{isFinding(c), c.kind == series.String, c.kind == series.Float, true}, true)
	}
	ranked := slices.Clone(columns)
	slices.SortStableFunc(ranked[keyColumns:], func(a, b column) int { return rank(a) - rank(b) })
	n = fitting(ranked)
	place := func(c column) int {
		return slices.IndexFunc(columns, func(other column) bool { return other.cells[0] == c.cells[0] })
	}
	for _, part := range [][]column{ranked[:n], ranked[n:]} {
		slices.SortFunc(part, func(a, b column) int { return place(a) - place(b) })
	}
	return ranked, n
}

// fitting counts the first columns that fit the page, and is more than keyColumns if there are more.
func fitting(columns []column) int {
	width := 0
	for n, c := range columns {
		if width += c.width() + padding; width > pageWidth && n > keyColumns {
			return n
		}
	}
	return len(columns)
}

func (c column) width() (width int) {
	for i, cell := range c.cells {
		length := utf8.RuneCountInString(cell)
		if c.kind == series.String && strings.Contains(cell, " ") {
			length = min(length, wrappedWidth)
		}
		if c.intervals != nil {
			length = max(length, utf8.RuneCountInString(c.intervals[i]))
		}
		width = max(width, length)
	}
	return width
}

func withIntervalsFolded(columns []column) []column {
	numbers := func(name string) int {
		return slices.IndexFunc(columns, func(c column) bool { return c.cells[0] == name && c.kind == series.Float })
	}
	bounds := map[string]bool{}
	for j, c := range columns {
		low, high := numbers(c.cells[0]+"_low"), numbers(c.cells[0]+"_high")
		if low < 0 || high < 0 {
			continue
		}
		bounds[columns[low].cells[0]], bounds[columns[high].cells[0]] = true, true
		columns[j].intervals = make([]string, len(c.cells))
		for i := range c.cells {
			if from, to := columns[low].cells[i], columns[high].cells[i]; from != missing || to != missing {
				columns[j].intervals[i] = from + "…" + to // a dash would read as a minus
			}
		}
		columns[j].intervals[0] = "low…high"
	}
	return slices.DeleteFunc(columns, func(c column) bool { return bounds[c.cells[0]] })
}
