package scriptmodel

import (
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A carrier builds a table whose rows end in the input's other columns.
type carrier struct {
	own    *table.Builder
	corpus *corpus.Corpus
	// byESD leaves out the columns that vary within an ESD.
	byESD bool
	// cells holds those of each of the corpus's columns.
	cells [][]string
}

// add appends a row about a step, or about an ESD and any of its steps.
func (c *carrier) add(esd, step int, row ...any) {
	c.own.Add(row...)
	if c.cells == nil {
		c.cells = make([][]string, len(c.corpus.Columns))
	}
	for i, value := range c.corpus.Values(esd, step) {
		if c.carries(i) {
			c.cells[i] = append(c.cells[i], value)
		}
	}
}

func (c *carrier) carries(column int) bool { return !c.byESD || !c.corpus.Columns[column].ByStep }

// frame puts "input_" before a name that the table has already.
func (c *carrier) frame() dataframe.DataFrame {
	taken := c.own.Names()
	for i, column := range c.corpus.Columns {
		if !c.carries(i) {
			continue
		}
		name := column.Name
		for name == "" || slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }) {
			name = "input_" + name
		}
		var cells []string
		if c.cells != nil {
			cells, c.cells[i] = c.cells[i], nil // A wide table must not be held twice.
		}
		c.own.AddColumn(name, cells)
		taken = append(taken, name)
	}
	return c.own.Frame()
}
