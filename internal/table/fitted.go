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
	n := fitting(columns)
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
	bounds := map[int]bool{}
	for j, c := range columns {
		low, high := numbers(c.cells[0]+"_low"), numbers(c.cells[0]+"_high")
		if low < 0 || high < 0 {
			continue
		}
		bounds[low], bounds[high] = true, true
		columns[j].intervals = make([]string, len(c.cells))
		for i := range c.cells {
			if from, to := columns[low].cells[i], columns[high].cells[i]; from != missing || to != missing {
				columns[j].intervals[i] = from + "…" + to // a dash would read as a minus
			}
		}
		columns[j].intervals[0] = "low…high"
	}
	var kept []column
	for j, c := range columns {
		if !bounds[j] {
			kept = append(kept, c)
		}
	}
	return kept
}
