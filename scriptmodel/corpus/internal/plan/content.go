package plan

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// content counts the kinds of cell among a column's first answers.
type content struct {
	filled, numbers, times int
	// lists are JSON's or Python's, some of them chats, and multiStep cells have several lines or items.
	lists, chats, multiStep, prose int
	// phrases have several words, and choices answer a closed question.
	phrases, choices int
	// first is the first cell, and varies is set if any other differs from it.
	first  string
	varies bool
}

// sampled is how many cells show what a column holds.
const sampled = 200

func (p *planner) content(column *grid.Column) *content {
	if c := p.contents[column]; c != nil {
		return c
	}
	c := &content{}
	for _, cell := range column.Cells {
		if cell == "" || columns.IsMissing(cell) {
			continue
		}
		if c.filled == 0 {
			c.first = cell
		}
		if c.varies = c.varies || cell != c.first; c.filled < sampled {
			c.add(cell)
		} else if c.varies {
			break
		}
	}
	p.contents[column] = c
	return c
}

func (c *content) add(cell string) {
	c.filled++
	if strings.Contains(cell, " ") {
		c.phrases++
	} else if grid.Among(strings.ToLower(cell), "yes no true false male female") {
		c.choices++
	}
	switch list := grid.Literal(cell); {
	case columns.IsNumber(cell):
		c.numbers++
	case dates.IsTime(cell):
		c.times++
	case list.IsArray():
		if c.lists++; chat.IsChat(list) {
			c.chats++
		}
	case len(lines.Cell(lines.OnePerLine(cell), columns.None, false).Steps) > 1:
		c.multiStep++
	case lines.IsProse(cell):
		c.prose++
	}
}

func (c *content) most(n int) bool { return 2*n > c.filled }

func (p *planner) holdsNumbers(c *grid.Column) bool { return p.content(c).most(p.content(c).numbers) }
func (p *planner) holdsTimes(c *grid.Column) bool   { return p.content(c).most(p.content(c).times) }
func (p *planner) holdsPhrases(c *grid.Column) bool { return p.content(c).most(p.content(c).phrases) }
func (p *planner) holdsChoices(c *grid.Column) bool { return p.content(c).most(p.content(c).choices) }

// holdsChats allows for chats that are too short to be told from other lists.
func (p *planner) holdsChats(c *grid.Column) bool { return 4*p.content(c).chats > p.content(c).filled }

// holdsLists allows running text in the rest of the column, but not single steps.
func (p *planner) holdsLists(column *grid.Column) bool {
	c := p.content(column)
	return c.lists > 0 && 2*(c.lists+c.multiStep+c.prose) >= c.filled
}

func (p *planner) holdsWords(column *grid.Column) bool {
	c := p.content(column)
	return c.most(c.filled - c.numbers - c.times)
}

func (p *planner) holdsSeveralSteps(c *grid.Column) bool {
	return p.holdsLists(c) || p.content(c).most(p.content(c).multiStep)
}

// holdsWriteUps reports whether most cells are lists or prose, and not single steps.
func (p *planner) holdsWriteUps(column *grid.Column) bool {
	c := p.content(column)
	return c.most(c.lists + c.multiStep + c.prose)
}

// isAnswer is false for numbers, times, and what every row repeats, such as the
// wording of the task.
func (p *planner) isAnswer(c *grid.Column) bool {
	return p.holdsWords(c) && (p.content(c).varies || p.content(c).filled == 1)
}

// isOpenEnded is false for a few answers that come again and again, as ratings of steps do.
func (p *planner) isOpenEnded(f columns.Family) bool {
	const mostChoices, usesPerChoice = 7, 3
	answers, cells := map[string]bool{}, 0
	for _, c := range f.Columns {
		for _, cell := range c.Cells[:min(len(c.Cells), sampled)] {
			if cell != "" {
				answers[cell], cells = true, cells+1
			}
		}
	}
	return p.holdsWords(f.Columns[0]) && !p.holdsChoices(f.Columns[0]) && (len(answers) > mostChoices || cells < usesPerChoice*len(answers))
}

// countValues counts the values among cells, the runs in which they come, and the cells that have one.
func countValues(cells []string) (values, runs, rows int) {
	seen, last := map[string]bool{}, ""
	for _, cell := range cells {
		if cell == "" {
			continue
		}
		if rows++; cell != last {
			seen[cell], last, runs = true, cell, runs+1
		}
	}
	return len(seen), runs, rows
}
