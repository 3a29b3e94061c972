package order

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// NoTimes is the name of the time column that keeps any from being used.
const NoTimes = "none"

const keepOrder = "keep the file's order with --time-column none (Input.TimeColumn)"

// A clock reads the time of a row.
type clock struct {
	// date is a column with the day of a time of day, or columns.Absent.
	column, date int
	// counts is set for numbers, and serials if all are a spreadsheet's dates.
	counts, serials bool
	order           dates.Order
}

func (c clock) read(r grid.Row) (time.Time, bool) {
	if c.serials {
		return dates.Serial(r.Cell(c.column))
	}
	if c.counts {
		return dates.Count(r.Cell(c.column))
	}
	if c.date != columns.Absent {
		return dates.Parse(r.Cell(c.date)+" "+r.Cell(c.column), c.order)
	}
	return dates.Parse(r.Cell(c.column), c.order)
}

// ascends reports whether the rows that have a time are in its order.
func (c clock) ascends(rows []grid.Row) bool {
	return slices.IsSorted(c.ranks(rows))
}

// ranks returns the indices of the rows that have a time, in its order.
func (c clock) ranks(rows []grid.Row) []int {
	var ranks []int
	times := make([]time.Time, len(rows))
	for i, r := range rows {
		var ok bool
		if times[i], ok = c.read(r); ok {
			ranks = append(ranks, i)
		}
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return times[a].Compare(times[b]) })
	return ranks
}

// disagreement returns a write-up that two clocks order differently, or nil.
func disagreement(writeUps [][]grid.Row, a, b clock) []grid.Row {
	for _, rows := range writeUps {
		if !slices.Equal(a.ranks(rows), b.ranks(rows)) {
			return rows
		}
	}
	return nil
}

// chooseClock finds the column of times, unless one is named.
func (o *Order) chooseClock(writeUps [][]grid.Row, named int, dateOrder string) error {
	found := []int{named}
	if named == columns.Absent {
		found = o.timeColumns(writeUps)
	}
	var clocks []clock
	for _, column := range found {
		c, err := o.newClock(column, writeUps, dateOrder)
		switch {
		case errors.Is(err, errUnreadable) && named == columns.Absent && ascendsAsText(writeUps, column):
		case err != nil:
			return err
		case len(clocks) > 0 && disagreement(writeUps, clocks[0], c) != nil:
			return o.plan.At.Errorf("the columns %s put the steps in different orders: name one with --time-column, or %s",
				o.plan.Quote(clocks[0].column, column), keepOrder)
		default:
			clocks = append(clocks, c)
		}
	}
	if len(clocks) == 0 {
		return nil
	}
	if o.Time, o.clock = clocks[0].column, clocks[0]; named != columns.Absent {
		return nil
	}
	return o.checkMoves(writeUps)
}

var fullYear = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4}`) })

var errUnreadable = errors.New("holds no times that can be read")

// ascendsAsText reports whether times in an unknown spelling seem to be in order.
func ascendsAsText(writeUps [][]grid.Row, column int) bool {
	return !slices.ContainsFunc(writeUps, func(rows []grid.Row) bool {
		return !slices.IsSortedFunc(rows, func(a, b grid.Row) int {
			return cmp.Or(len(a.Cell(column))-len(b.Cell(column)), strings.Compare(a.Cell(column), b.Cell(column)))
		})
	})
}

// newClock settles whether a column has the day or the month first.
func (o *Order) newClock(column int, writeUps [][]grid.Row, dateOrder string) (clock, error) {
	dayFirst := clock{column: column, date: o.dateOf(column), counts: o.plan.HoldsNumbers(column)}
	dayFirst.serials = dayFirst.counts && !slices.ContainsFunc(o.plan.Rows, func(r grid.Row) bool {
		_, ok := dates.Serial(r.Cell(column))
		return !ok && r.Cell(column) != ""
	})
	monthFirst := dayFirst
	monthFirst.order = dates.MonthFirst
	var onlyDay, onlyMonth, unsure *grid.Row
	readable, days, years := false, map[int]bool{}, map[int]bool{}
	for i, r := range o.plan.Rows {
		a, isDay := dayFirst.read(r)
		b, isMonth := monthFirst.read(r)
		if readable = readable || isDay || isMonth; isDay {
			days[a.Day()], years[a.Year()] = true, true
		}
		switch {
		case isDay && !isMonth:
			onlyDay = &o.plan.Rows[i]
		case isMonth && !isDay:
			onlyMonth = &o.plan.Rows[i]
		case isDay && !a.Equal(b) && unsure == nil:
			unsure = &o.plan.Rows[i]
		}
	}
	day := func(r *grid.Row) string {
		return message.Quote(strings.TrimSpace(r.Cell(dayFirst.date) + " " + r.Cell(column)))
	}
	const remedy = "--date-order dmy or mdy (Input.DateOrder)"
	switch {
	case !readable:
		return dayFirst, o.plan.At.Errorf("the column %s %w, but %s: write them as 2024-03-01 09:30:00, or %s",
			o.plan.Quote(column), errUnreadable, message.Quote(firstCell(o.plan, column)), keepOrder)
	case onlyDay != nil && (onlyMonth != nil || dateOrder == "mdy"):
		return dayFirst, onlyDay.At.Errorf("%s has the day first, but the month comes first elsewhere in the column %s, or by --date-order", day(onlyDay), o.plan.Quote(column))
	case onlyMonth != nil && dateOrder == "dmy":
		return dayFirst, onlyMonth.At.Errorf("%s has the month first, but --date-order is dmy", day(onlyMonth))
	case onlyDay != nil && dateOrder == "" && len(years) > 2*len(days) && !fullYear().MatchString(day(onlyDay)):
		return dayFirst, onlyDay.At.Errorf("%s may have the year first: write it in full or, if the day is first, give --date-order dmy", day(onlyDay))
	case onlyMonth != nil || dateOrder == "mdy":
		return monthFirst, nil
	case onlyDay != nil || dateOrder == "dmy" || unsure == nil:
		return dayFirst, nil
	case disagreement(writeUps, dayFirst, monthFirst) != nil:
		return dayFirst, unsure.At.Errorf("the date %s in the column %s is ambiguous, and so is the steps' order: say whether the day or the month comes first with %s",
			day(unsure), o.plan.Quote(column), remedy)
	}
	o.Doubt = "day and month are ambiguous in the column " + o.plan.Quote(column) + ", which orders the steps alike either way; to keep the times and report waits, give " + remedy
	return dayFirst, nil
}
