// Package order puts the rows of a write-up in order, by their positions or
// their times, and makes one step of an activity's start and end.
package order

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A Step is a row in its place.
type Step struct {
	grid.Row
	// Position counts only if Given is set.
	Position int
	Given    bool
	// Time is zero unless the row has a date that is certain.
	Time time.Time
}

// An Order knows which of a table's columns order its steps.
type Order struct {
	// Position, Time and Lifecycle are columns, or columns.Absent.
	Position, Time, Lifecycle int
	// ByTime is set if the times come before the positions.
	ByTime bool
	// Doubt, if not empty, says why the times are not kept.
	Doubt string

	plan  *columns.Plan
	clock clock
	// days remembers what dateOf found.
	days map[int]int
}

// Choose looks at all write-ups' rows. dateOrder is "dmy", "mdy" or "".
func Choose(plan *columns.Plan, writeUps [][]grid.Row, want columns.Want, dateOrder string) (*Order, error) {
	o := &Order{Position: plan.Position, Time: columns.Absent, Lifecycle: lifecycleColumn(plan), plan: plan, days: map[int]int{}}
	named := columns.Absent
	if want.Position != "" && o.Position != columns.Absent && plan.HoldsTimes(o.Position) {
		named, o.Position = o.Position, columns.Absent
	} else if want.Time != "" && want.Time != NoTimes {
		if named = plan.Named(want.Time); named == columns.Absent {
			return nil, plan.Err()
		}
	}
	if named != columns.Absent {
		plan.Release(named) // It is carried along as the user wrote it.
	}
	// A column called "order" or "no" may as well number purchases, or the file's rows.
	trusted := o.Position != columns.Absent && named == columns.Absent &&
		(want.Position != "" || plan.Is(o.Position, "position box") || lines.Most(writeUps, o.countsFromStart))
	if want.Time == NoTimes && named == columns.Absent {
		return o, nil
	}
	err := o.chooseClock(writeUps, named, dateOrder)
	if trusted && (err != nil || o.Time == columns.Absent) {
		o.Time, o.Doubt, err = columns.Absent, "", nil
	}
	if o.ByTime = o.Time != columns.Absent && !trusted; o.ByTime && o.Position != columns.Absent && !plan.HoldsNumbers(o.Position) {
		plan.Release(o.Position)
		o.Position = columns.Absent
	}
	return o, err
}

func (o *Order) countsFromStart(rows []grid.Row) bool {
	return slices.ContainsFunc(rows, func(r grid.Row) bool {
		n, ok := WholeNumber(r.Cell(o.Position))
		return ok && n <= 1
	})
}

// Arrange returns a write-up's steps in order, and whether any has moved. Ties
// keep the file's order.
func (o *Order) Arrange(rows []grid.Row) (steps []Step, moved bool, err error) {
	steps = make([]Step, len(rows))
	numbered := slices.ContainsFunc(rows, func(r grid.Row) bool { return r.Cell(o.Position) != "" })
	var untimed *Step
	for i, r := range rows {
		step := &steps[i]
		if step.Row = r; numbered {
			if step.Position, step.Given = WholeNumber(r.Cell(o.Position)); !step.Given {
				return nil, false, r.At.Errorf("the position %s in the column %s is not a whole number: correct it, "+
					"or name another column with --position-column (Input.PositionColumn)", message.Quote(r.Cell(o.Position)), o.plan.Quote(o.Position))
			}
		}
		if o.Time == columns.Absent {
			continue
		}
		var ok bool
		if step.Time, ok = o.clock.read(r); !ok {
			step.Time, untimed = time.Time{}, cmp.Or(untimed, step)
		}
	}
	if untimed != nil && o.ByTime && !o.clock.ascends(rows) {
		return nil, false, untimed.At.Errorf("the rows are not in the order of the column %s, and %s is no time to place this one by: correct it, or %s",
			o.plan.Quote(o.Time), message.Quote(untimed.Cell(o.Time)), keepOrder)
	}
	compare := o.comparison(untimed == nil)
	if moved = !slices.IsSortedFunc(steps, compare); moved {
		slices.SortStableFunc(steps, compare)
	}
	steps = o.pair(steps)
	for i := range steps {
		if o.Doubt != "" || steps[i].Time.IsZero() || !dates.HasDate(steps[i].Time) {
			steps[i].Time = time.Time{}
		}
	}
	return steps, moved, nil
}

func (o *Order) comparison(timed bool) func(a, b Step) int {
	return func(a, b Step) int {
		byPosition, byTime := cmp.Compare(a.Position, b.Position), a.Time.Compare(b.Time)
		switch {
		case !timed:
			return byPosition
		case o.ByTime:
			return cmp.Or(byTime, byPosition)
		}
		return cmp.Or(byPosition, byTime)
	}
}

// WholeNumber also reads 3.0 and 3E+00, as a spreadsheet may write them, but
// not 3.000, which is three thousand to some.
func WholeNumber(cell string) (int, bool) {
	cell = norm.NFKC.String(cell)
	if strings.Contains(strings.ToUpper(cell), "E+") {
		x, err := strconv.ParseFloat(cell, 64)
		return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < math.MaxInt32
	}
	if i := strings.IndexAny(cell, ".,"); i >= 0 && strings.HasPrefix("00", cell[i+1:]) {
		cell = cell[:i]
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}
