package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A reader takes columns from a user's dataframe, and keeps the first error.
type reader struct {
	options
	df  dataframe.DataFrame
	err error
}

func read(df dataframe.DataFrame, opts []Option) *reader {
	r := &reader{df: df}
	for _, option := range opts {
		if option != nil {
			option(&r.options)
		}
	}
	r.require(df.Err == nil, "the dataframe holds an error: %w", df.Err)
	r.require(df.Nrow() > 0, "the dataframe has no rows")
	return r
}

// require makes an error unless something holds, and reports whether there is none so far.
func (r *reader) require(holds bool, format string, args ...any) bool {
	if !holds && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	return r.err == nil
}

// column is empty after an error.
func (r *reader) column(name string) series.Series {
	if !r.require(slices.Contains(r.df.Names(), name), "there is no column %q; the columns are %s", name, strings.Join(r.df.Names(), ", ")) {
		return series.Strings([]string{})
	}
	return r.df.Col(name)
}

// labels returns a column as text. Numbers lose the zeros that gota pads them with.
func (r *reader) labels(name string) []string {
	column := r.column(name)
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
	values := r.column(name).Float()
	if r.err == nil {
		r.require(slices.ContainsFunc(values, finite), "column %q has no numbers to draw: its first value is %q", name, r.df.Col(name).Elem(0))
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

func (r *reader) numeric(name string) bool {
	return slices.Contains([]series.Type{series.Int, series.Float}, r.column(name).Type())
}

// distinct returns a column's values in the order of the rows, and each row's place among them.
func (r *reader) distinct(name string, most int) (names []string, place []int) {
	place, names = numeric.Number(r.labels(name))
	if !r.require(len(names) <= most, "column %q has %d distinct values, and at most %d can be drawn", name, len(names), most) {
		return nil, nil
	}
	return names, place
}

// series is distinct for the By column. Without one, all rows are one series.
func (r *reader) series() (names []string, place []int) {
	if r.by == "" {
		return []string{""}, make([]int, r.df.Nrow())
	}
	return r.distinct(r.by, maxSeries)
}

// categories is distinct with numbers sorted.
func (r *reader) categories(name string) (names []string, place []int) {
	if names, place = r.distinct(name, maxCategories); !r.numeric(name) {
		return names, place
	}
	sorted := slices.SortedStableFunc(slices.Values(names), func(a, b string) int {
		x, _ := strconv.ParseFloat(a, 64) // labels wrote them
		y, _ := strconv.ParseFloat(b, 64)
		return cmp.Compare(x, y)
	})
	for row, i := range place {
		place[row] = slices.Index(sorted, names[i])
	}
	return sorted, place
}

// An estimate is what one mark shows. Its value is NaN if it is missing, and its ends if it has no whisker.
type estimate struct{ value, low, high float64 }

func exactly(value float64) estimate { return estimate{value, math.NaN(), math.NaN()} }

func (e estimate) ends() (low, high float64) {
	if !finite(e.low + e.high) {
		return e.value, e.value
	}
	return e.low, e.high
}

// estimates returns that of each row.
func (r *reader) estimates(value string) (all []estimate) {
	for _, v := range r.numbers(value) {
		all = append(all, exactly(v))
	}
	if r.spread != "" {
		for i, spread := range r.column(r.spread).Float() {
			all[i].low, all[i].high = all[i].value-math.Abs(spread), all[i].value+math.Abs(spread)
		}
	}
	if r.low+r.high != "" {
		lows := r.column(r.low).Float()
		for i, high := range r.column(r.high).Float() {
			all[i].low, all[i].high = lows[i], high
		}
	}
	return all
}

// A pivot holds estimates by row and column.
type pivot struct {
	cells [][]estimate
	// values and ends are those of all cells that are not missing.
	values, ends []float64
	// note says what the estimates are, if they are more than single values.
	note string
}

// pivot averages the rows of the dataframe that fall in each cell. A negative
// place leaves a row out.
func (r *reader) pivot(value string, row, column []int, rows, columns int) (p pivot) {
	all := r.estimates(value)
	if r.err != nil {
		return p
	}
	if r.spread != "" {
		p.note = value + " ± " + r.spread
	}
	members := numeric.Table[[]int](rows, columns)
	for i, e := range all {
		if finite(e.value) && row[i] >= 0 && column[i] >= 0 {
			members[row[i]][column[i]] = append(members[row[i]][column[i]], i)
		}
	}
	values := r.numbers(value)
	p.cells = matrix(rows, columns, func(i, j int) estimate {
		own := members[i][j]
		if len(own) == 0 {
			return exactly(math.NaN())
		}
		e := all[own[0]]
		if len(own) > 1 && r.require(r.spread+r.low+r.high == "", "several rows fall on one mark, so each has its own spread: leave out Spread and Interval, or filter the rows") {
			mean, deviation := stat.MeanStdDev(numeric.Pick(values, own), nil)
			e, p.note = estimate{mean, mean - deviation, mean + deviation}, "Mean ± standard deviation of the rows behind each mark."
		}
		low, high := e.ends()
		p.values, p.ends = append(p.values, e.value), append(p.ends, low, high)
		return e
	})
	return p
}

func matrix(rows, columns int, cell func(row, column int) estimate) [][]estimate {
	cells := numeric.Table[estimate](rows, columns)
	for i, row := range cells {
		for j := range row {
			row[j] = cell(i, j)
		}
	}
	return cells
}
