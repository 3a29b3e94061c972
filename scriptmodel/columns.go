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
	byESD  bool
	values [][]string
}

// add appends a row about a step, or about an ESD and any of its steps.
func (c *carrier) add(esd, step int, row ...any) {
	c.own.Add(row...)
	if len(c.corpus.Columns) > 0 {
		c.values = append(c.values, c.corpus.Values(esd, step))
	}
}

// frame puts "input_" before a name that the table has already.
func (c *carrier) frame() dataframe.DataFrame {
	taken := c.own.Names()
	for i, column := range c.corpus.Columns {
		if c.byESD && column.ByStep {
			continue
		}
		name := column.Name
		for name == "" || slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }) {
			name = "input_" + name
		}
		cells := make([]string, len(c.values))
		for row, values := range c.values {
			cells[row] = values[i]
		}
		c.own.AddColumn(name, cells)
		taken = append(taken, name)
	}
	return c.own.Frame()
}
