package plots

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// An Option adjusts [Bars], [Curves] or [HeatMap].
type Option func(*options)

type options struct {
	by, spread     string
	low, high      string
	logX, unjoined bool
}

// By gives each value of a column its own bar or curve, in its own colour.
func By(column string) Option { return func(o *options) { o.by = column } }

// Spread names a column, such as a standard deviation, to show on either side
// of each value. Without it, rows that fall on one mark show their own
// standard deviation.
func Spread(column string) Option { return func(o *options) { o.spread = column } }

// Interval names the two columns that hold the ends of each value's whisker, for
// [Bars] and [Curves]. Unlike a [Spread], it need not be symmetric.
func Interval(low, high string) Option { return func(o *options) { o.low, o.high = low, high } }

// LogX gives [Curves] a logarithmic x axis.
func LogX() Option { return func(o *options) { o.logX = true } }

// Unjoined leaves out the lines of [Curves], for points that form no sequence.
func Unjoined() Option { return func(o *options) { o.unjoined = true } }

func gather(list []Option) options {
	var o options
	for _, option := range list {
		if option != nil {
			option(&o)
		}
	}
	return o
}

// series returns the values of the By column, and each row's place among them.
func (r *reader) series(o options) (names []string, place []int) {
	if o.by == "" {
		return []string{""}, make([]int, r.df.Nrow())
	}
	place, names = numeric.Number(r.labels(o.by))
	if len(names) > maxSeries {
		r.refuse(o.by, len(names), maxSeries)
	}
	return names, place
}

// An estimate is what one mark shows. NaN is missing.
type estimate struct {
	value, spread float64
	interval      []float64
}

// ends returns the interval, or the value less and plus the spread, or the value twice.
func (e estimate) ends() []float64 {
	if e.interval != nil {
		return e.interval
	}
	if !finite(e.spread) {
		return []float64{e.value, e.value}
	}
	return []float64{e.value - math.Abs(e.spread), e.value + math.Abs(e.spread)}
}

// A pivot holds estimates by row and column.
type pivot struct {
	cells [][]estimate
	// note says what the estimates are, if they are more than single values.
	note string
}

// pivot averages the rows of the dataframe that fall in each cell. A negative
// place leaves a row out.
func (r *reader) pivot(value string, o options, row, column []int, rows, columns int) pivot {
	values := r.numbers(value)
	var spreads, lows, highs []float64
	if o.low+o.high != "" && r.has(o.low) && r.has(o.high) {
		lows, highs = r.df.Col(o.low).Float(), r.df.Col(o.high).Float()
	}
	if o.spread != "" && r.has(o.spread) {
		spreads = r.df.Col(o.spread).Float()
	}
	if r.err != nil {
		return pivot{}
	}
	members := matrix(rows, columns, []float64(nil))
	p := pivot{cells: matrix(rows, columns, estimate{value: math.NaN(), spread: math.NaN()})}
	for i, v := range values {
		if !finite(v) || row[i] < 0 || column[i] < 0 {
			continue
		}
		members[row[i]][column[i]] = append(members[row[i]][column[i]], v)
		if lows != nil && finite(lows[i]+highs[i]) {
			p.cells[row[i]][column[i]].interval = []float64{lows[i], highs[i]}
		}
		if spreads != nil {
			p.cells[row[i]][column[i]].spread, p.note = spreads[i], value+" ± "+o.spread
		}
	}
	for i := range members {
		for j, vs := range members[i] {
			switch cell := &p.cells[i][j]; {
			case len(vs) == 1:
				cell.value = vs[0]
			case len(vs) > 1 && (spreads != nil || lows != nil):
				r.err = errors.New("several rows fall on one mark, so each has its own spread: leave out Spread and Interval, or filter the rows")
			case len(vs) > 1:
				cell.value, cell.spread = stat.MeanStdDev(vs, nil)
				p.note = "Mean ± standard deviation of the rows behind each mark."
			}
		}
	}
	return p
}

func (p pivot) values() (all []float64) {
	for _, cell := range slices.Concat(p.cells...) {
		all = append(all, cell.value)
	}
	return all
}

func (p pivot) ends() (all []float64) {
	for _, cell := range slices.Concat(p.cells...) {
		all = append(all, cell.ends()...)
	}
	return all
}

func matrix[T any](rows, columns int, fill T) [][]T {
	m := make([][]T, rows)
	for i := range m {
		m[i] = slices.Repeat([]T{fill}, columns)
	}
	return m
}
