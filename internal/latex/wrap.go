package latex

import (
	"fmt"
	"unicode/utf8"
)

// Widths are in characters of running text.
const (
	lineWidth, gapWidth        = 105, 3
	numberWidth, intervalWidth = 6, 20
	// A paragraph is hard to read outside these bounds.
	narrowest, broadest = 22, 60
	emsPerCharacter     = 0.45
)

// wrap sets long cells as paragraphs, which share what the other columns leave
// of a page. A table that is too wide even so is scaled down by its float.
func wrap(columns []column) {
	room, long := lineWidth-gapWidth*(len(columns)-1), 0
	for _, c := range columns {
		if c.width > narrowest {
			long++
		} else {
			room -= c.width
		}
	}
	width := min(max(room/max(long, 1), narrowest), broadest)
	for i, c := range columns {
		for row, text := range c.texts {
			if utf8.RuneCountInString(text) > width {
				c.cells[row] = fmt.Sprintf(`\parbox[t]{%.1fem}{\raggedright %s\strut}`, emsPerCharacter*float64(width), c.cells[row])
				columns[i].width = width
			}
		}
	}
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

// linesOf guesses the height of a row.
func linesOf(columns []column, row int) int {
	lines := 1
	for _, c := range columns {
		if c.texts != nil && c.width > 0 {
			lines = max(lines, (utf8.RuneCountInString(c.texts[row])+c.width-1)/c.width)
		}
	}
	return lines
}
