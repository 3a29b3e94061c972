// Package table builds gota dataframes from typed rows and writes them as CSV.
//
// gota's own loaders and writer guess types and round numbers, so that "007"
// becomes 7 and 1e-9 becomes 0. Nothing here guesses.
package table

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// A Column is a name and a type.
type Column struct {
	name string
	kind series.Type
}

// Text returns a column of strings.
func Text(name string) Column { return Column{name, series.String} }

// Int returns a column of ints.
func Int(name string) Column { return Column{name, series.Int} }

// Float returns a column of float64s, in which NaN is a missing value.
func Float(name string) Column { return Column{name, series.Float} }

// Bool returns a column of bools.
func Bool(name string) Column { return Column{name, series.Bool} }

// A Builder collects rows.
type Builder struct {
	columns []Column
	cells   [][]any
}

// New returns a builder of a table with the given columns.
func New(columns ...Column) *Builder {
	return &Builder{columns: columns, cells: make([][]any, len(columns))}
}

// Add appends a row, in which nil is a missing value. A row that does not fit
// the columns is a programming error, and panics.
func (b *Builder) Add(row ...any) {
	if len(row) != len(b.columns) {
		panic(fmt.Sprintf("table: %d cells for %d columns", len(row), len(b.columns)))
	}
	for i, cell := range row {
		if cell != nil && kindOf(cell) != b.columns[i].kind {
			panic(fmt.Sprintf("table: a %T in the %s column %q", cell, b.columns[i].kind, b.columns[i].name))
		}
		b.cells[i] = append(b.cells[i], text(cell))
	}
}

// text keeps "NaN", which gota reads as missing unless an element spells it.
func text(cell any) any {
	if cell == "NaN" {
		return series.Strings("NaN").Elem(0)
	}
	return cell
}

func kindOf(cell any) series.Type {
	switch cell.(type) {
	case string:
		return series.String
	case int:
		return series.Int
	case float64:
		return series.Float
	case bool:
		return series.Bool
	}
	return ""
}

// Frame returns the rows as a dataframe.
func (b *Builder) Frame() dataframe.DataFrame {
	all := make([]series.Series, len(b.columns))
	for i, column := range b.columns {
		all[i] = series.New(b.cells[i], column.kind, column.name)
	}
	return dataframe.New(all...)
}

// Ints returns an int column of one of our own tables. A missing value is 0.
func Ints(df dataframe.DataFrame, name string) []int {
	column := df.Col(name)
	values := make([]int, column.Len())
	for i := range values {
		values[i], _ = column.Elem(i).Int()
	}
	return values
}
