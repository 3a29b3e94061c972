package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A reader takes columns from a user's dataframe, and keeps the first error.
type reader struct {
	df  dataframe.DataFrame
	err error
}

func read(df dataframe.DataFrame) *reader {
	switch {
	case df.Err != nil:
		return &reader{err: fmt.Errorf("the dataframe holds an error: %w", df.Err)}
	case df.Nrow() == 0:
		return &reader{err: errors.New("the dataframe has no rows")}
	}
	return &reader{df: df}
}

func (r *reader) has(name string) bool {
	if r.err == nil && !slices.Contains(r.df.Names(), name) {
		r.err = fmt.Errorf("there is no column %q; the columns are %s", name, strings.Join(r.df.Names(), ", "))
	}
	return r.err == nil
}

// labels returns a column as text. Numbers lose the zeros that gota pads them with.
func (r *reader) labels(name string) []string {
	if !r.has(name) {
		return nil
	}
	column := r.df.Col(name)
	labels := column.Records()
	if column.Type() == series.Float {
		for i, v := range column.Float() {
			labels[i] = strconv.FormatFloat(v, 'g', 12, 64)
		}
	}
	return labels
}

// numbers returns a column with at least one number, and NaN for the others.
func (r *reader) numbers(name string) []float64 {
	if !r.has(name) {
		return nil
	}
	values := r.df.Col(name).Float()
	if _, _, ok := extent(values); !ok {
		r.err = fmt.Errorf("column %q has no numbers to draw: its first value is %q", name, r.df.Col(name).Elem(0).String())
	}
	return values
}

// formatFor returns a format with about three digits for the largest of the
// values, and no decimals if all are whole.
func formatFor(values []float64) func(float64) string {
	low, high, _ := extent(values)
	largest := max(math.Abs(low), math.Abs(high))
	whole := !slices.ContainsFunc(values, func(v float64) bool { return finite(v) && v != math.Round(v) })
	format := "%.2f"
	switch {
	case largest >= 1e7 || largest < 0.1 && !whole:
		format = "%.2g"
	case whole || largest >= 100:
		format = "%.0f"
	case largest >= 10:
		format = "%.1f"
	}
	return func(v float64) string { return fmt.Sprintf(format, v) }
}

// Past these limits nobody could read the figure.
const (
	maxSeries     = 28
	maxCategories = 300
	maxBars       = 600
)

func (r *reader) refuse(column string, distinct, most int) {
	if r.err == nil {
		r.err = fmt.Errorf("column %q has %d distinct values, and at most %d can be drawn", column, distinct, most)
	}
}

func (r *reader) numeric(name string) bool {
	return r.has(name) && slices.Contains([]series.Type{series.Int, series.Float}, r.df.Col(name).Type())
}

// categories returns a column's distinct values, and each row's place among
// them. Numbers are sorted, and text keeps the order of the rows.
func (r *reader) categories(name string) (names []string, place []int) {
	labels := r.labels(name)
	place, names = numeric.Number(labels)
	if len(names) > maxCategories {
		r.refuse(name, len(names), maxCategories)
		return nil, nil
	}
	if r.numeric(name) {
		slices.SortStableFunc(names, func(a, b string) int {
			x, _ := strconv.ParseFloat(a, 64) // labels wrote them
			y, _ := strconv.ParseFloat(b, 64)
			return cmp.Compare(x, y)
		})
		for row, label := range labels {
			place[row] = slices.Index(names, label)
		}
	}
	return names, place
}
