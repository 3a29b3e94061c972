package columns

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// content counts the kinds of cell among a column's first answers.
type content struct {
	filled, numbers, times int
	// lists are JSON's or Python's, and boxes have several lines or numbered items.
	lists, boxes, prose int
	// phrases have several words, and choices answer a closed question.
	phrases, choices int
	// items counts the lines of all cells.
	items int
	// varies is set if any two cells differ.
	varies bool
}

// sampled is how many cells show what a column holds.
const sampled = 200

func (t *Table) content(column int) *content {
	if c := t.Columns[column].content; c != nil {
		return c
	}
	c, first := &content{}, ""
	for _, r := range t.Rows {
		cell := r.Cell(column)
		if cell == "" || IsMissing(cell) {
			continue
		}
		if first == "" {
			first = cell
		}
		if c.varies = c.varies || cell != first; c.filled < sampled {
			c.add(cell)
		} else if c.varies {
			break
		}
	}
	t.Columns[column].content = c
	return c
}

func (c *content) add(cell string) {
	c.filled++
	if strings.Contains(cell, " ") {
		c.phrases++
	} else if among(strings.ToLower(cell), "yes no true false male female") {
		c.choices++
	}
	switch {
	case IsNumber(cell):
		c.numbers++
	case isTime(cell):
		c.times++
	case grid.Literal(cell).Kind == grid.List:
		c.lists++
	default:
		items := len(lines.Cell(cell, false).Steps)
		if c.items += items; items > 1 {
			c.boxes++
		} else if lines.IsProse(cell) {
			c.prose++
		}
	}
}

func (c *content) most(n int) bool { return 2*n > c.filled }

// HoldsNumbers reports whether most of a column's cells are numbers.
func (t *Table) HoldsNumbers(column int) bool { c := t.content(column); return c.most(c.numbers) }

// HoldsTimes reports whether most of a column's cells are dates or times of day.
func (t *Table) HoldsTimes(column int) bool { c := t.content(column); return c.most(c.times) }

// HoldsParagraphs reports whether most of a column's cells are one line of prose.
func (t *Table) HoldsParagraphs(column int) bool { c := t.content(column); return c.most(c.prose) }

// HoldsLists reports whether a column has lists as JSON or Python spell them. The
// rest of such a column may be running text, but not single steps.
func (t *Table) HoldsLists(column int) bool {
	c := t.content(column)
	return c.lists > 0 && (2*(c.lists+c.boxes+c.prose) >= c.filled)
}

func (t *Table) holdsWords(column int) bool {
	c := t.content(column)
	return c.most(c.filled - c.numbers - c.times)
}

func (t *Table) holdsSeveralSteps(column int) bool {
	c := t.content(column)
	return t.HoldsLists(column) || c.most(c.boxes)
}

// HoldsWriteUps reports whether most cells are lists or prose, and not single steps.
func (t *Table) HoldsWriteUps(column int) bool {
	c := t.content(column)
	return c.most(c.lists + c.boxes + c.prose)
}

func (t *Table) isTerse(column int) bool { c := t.content(column); return !c.most(c.phrases) }

// isAnswer is false for numbers, times, and what every row repeats, such as the
// wording of the task.
func (t *Table) isAnswer(column int) bool {
	c := t.content(column)
	return t.holdsWords(column) && (c.varies || c.filled == 1)
}

// IsNumber also accepts a decimal comma.
func IsNumber(cell string) bool {
	_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return err == nil && strings.ContainsAny(cell, "0123456789")
}

func isTime(cell string) bool {
	_, dayFirst := dates.Parse(cell, dates.DayFirst)
	_, monthFirst := dates.Parse(cell, dates.MonthFirst)
	return dayFirst || monthFirst
}

// IsMissing reports whether a cell is what R, pandas, Excel, SQL, a survey tool
// or Mechanical Turk writes for no answer.
func IsMissing(cell string) bool {
	return slices.Contains([]string{
		"NA", "<NA>", "NaN", "nan", "NaT", "#N/A", "#NULL!", "NULL", "null", `\N`, "{}",
		"-9", "-66", "-77", "-88", "-99", "-999", "-9999", "-99.0", "-999.0",
	}, cell)
}
