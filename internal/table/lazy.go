package table

import (
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// A Lazy is a table that looks each cell up when it is needed. Writing it as CSV
// takes no memory, where a dataframe of a large corpus takes more than the corpus.
type Lazy struct {
	Rows    int
	Columns []Cells
}

// Cells is one column of a [Lazy].
type Cells struct {
	Column
	// One of these is set. A text in a column of numbers spells one, or is empty.
	text    func(row int) string
	integer func(row int) int
	number  func(row int) float64
}

// Name is the column's.
func (c Column) Name() string { return c.name }

// Texts returns a column of strings.
func Texts(name string, cell func(row int) string) Cells {
	return Cells{Column: Text(name), text: cell}
}

// Integers returns a column of ints.
func Integers(name string, cell func(row int) int) Cells {
	return Cells{Column: Int(name), integer: cell}
}

// Floats returns a column of float64s, in which NaN is a missing value.
func Floats(name string, cell func(row int) float64) Cells {
	return Cells{Column: Float(name), number: cell}
}

// Frame returns the table as a dataframe.
func (l Lazy) Frame() dataframe.DataFrame {
	all := make([]series.Series, len(l.Columns))
	cells := make([]any, l.Rows)
	for i, c := range l.Columns {
		for row := range cells {
			cells[row] = c.value(row)
		}
		all[i] = series.New(cells, c.kind, c.name)
	}
	return dataframe.New(all...)
}

func (c Cells) value(row int) any {
	switch {
	case c.integer != nil:
		return c.integer(row)
	case c.number != nil:
		return c.number(row)
	case c.kind == series.String:
		return text(c.text(row))
	}
	return c.text(row) // gota parses it, and takes "" for missing
}
