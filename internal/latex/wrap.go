package latex

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Widths are in characters of running text.
const (
	// articleWidth is a line of LaTeX's article class, smallWidth the same line in
	// small type, and floatWidth a page of a paper in two columns.
	articleWidth, smallWidth, floatWidth = 68, 88, 105
	gapWidth, numberWidth, intervalWidth = 2, 6, 20
	// A paragraph is hard to read past broadest. A float's is no narrower than
	// comfortable, since a float can be scaled down, and no other than cramped.
	cramped, comfortable, broadest = 12, 22, 60
	emsPerCharacter                = 0.47
)

// linesPerPage leaves room for a long caption.
const linesPerPage = 44

// widthOf is that of a table whose text is wrapped at so many characters.
func widthOf(columns []column, wrapAt int) int {
	width := gapWidth * (len(columns) - 1)
	for _, c := range columns {
		if c.texts == nil {
			width += c.width
		} else {
			width += min(c.width, wrapAt)
		}
	}
	return width
}

// wrap sets long cells as paragraphs, as broad as a line has room for.
func wrap(columns []column, line, narrowest int) {
	width := broadest
	for width > narrowest && widthOf(columns, width) > line {
		width--
	}
	for i, c := range columns {
		for row, text := range c.texts {
			if utf8.RuneCountInString(text) > width {
				// TeX breaks no label such as get_the_ingredients, and no first word, unless it is told to.
				breakable := strings.ReplaceAll(c.cells[row], `\_`, `\_\hspace{0pt}`)
				c.cells[row] = fmt.Sprintf(`\parbox[t]{%.1fem}{\raggedright\hspace{0pt}%s\strut}`, emsPerCharacter*float64(width), breakable)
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

// pages renders a tabular for each page's worth of rows.
func pages(columns []column) (tabulars []string) {
	rows := len(columns[0].cells)
	for from, to := 0, 0; tabulars == nil || from < rows; from = to {
		for lines := 0; to < rows && lines+linesOf(columns, to) <= linesPerPage || to == from && to < rows; to++ {
			lines += linesOf(columns, to)
		}
		tabulars = append(tabulars, tabular(columns, from, to))
	}
	return tabulars
}

// linesOf guesses the height of a row. Ragged lines are about three quarters full.
func linesOf(columns []column, row int) int {
	lines := 1
	for _, c := range columns {
		if c.texts != nil && utf8.RuneCountInString(c.texts[row]) > c.width {
			lines = max(lines, 1+4*utf8.RuneCountInString(c.texts[row])/(3*c.width))
		}
	}
	return lines
}
