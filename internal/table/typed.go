package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/series"
)

// Names returns those of the columns.
func (b *Builder) Names() (names []string) {
	for _, column := range b.columns {
		names = append(names, column.name)
	}
	for _, column := range b.added {
		names = append(names, column.Name)
	}
	return names
}

// AddColumn appends a user's column to the finished rows. It holds numbers if
// that changes no cell, so "007" and "1.10" stay text. Only a column with a
// negative number may lose final zeros, since as text it would gain apostrophes.
func (b *Builder) AddColumn(name string, cells []string) {
	decimal := regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)
	distinct := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(cells))), func(cell string) bool { return cell == "" })
	every := func(is func(cell string) bool) bool {
		return len(distinct) > 0 && !slices.ContainsFunc(distinct, func(cell string) bool { return !decimal.MatchString(cell) || !is(cell) })
	}
	number := func(cell string) float64 {
		x, _ := strconv.ParseFloat(cell, 64) // It is a decimal.
		return x
	}
	column, parse := Text(name), func(cell string) any { return text(cell) }
	switch {
	case every(func(cell string) bool { return !strings.Contains(cell, ".") }):
		column, parse = Int(name), func(cell string) any { return int(number(cell)) }
	case every(func(cell string) bool {
		return distinct[0][0] == '-' || strconv.FormatFloat(number(cell), 'f', -1, 64) == cell
	}):
		column, parse = Float(name), func(cell string) any { return number(cell) }
	}
	typed := make([]any, len(cells))
	for i, cell := range cells {
		if cell != "" || column == Text(name) {
			typed[i] = parse(cell)
		}
	}
	b.added = append(b.added, series.New(typed, column.kind, name))
}

// MissingMarks are what R, pandas and spreadsheets write for a missing value.
func MissingMarks() []string { return []string{"NA", "NaN", "nan", "<NA>", "#N/A"} }
