package order

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// NoTimes, as the name of the time column, keeps any from being used.
const NoTimes = "none"

const keepOrder = "keep the file's order with --time-column none (Input.TimeColumn)"

// A clock reads the time of a row.
type clock struct {
	// date is a column with the day of a time of day, or columns.Absent.
	column, date int
	counts       bool
	order        dates.Order
}

func (c clock) read(r grid.Row) (time.Time, bool) {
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
	clocks := make([]clock, len(found))
	for i, column := range found {
		var err error
		if clocks[i], err = o.newClock(column, writeUps, dateOrder); err != nil {
			return err
		}
		if i > 0 && disagreement(writeUps, clocks[0], clocks[i]) != nil {
			return o.plan.At.Errorf("the columns %s put the steps in different orders: name one with --time-column, or %s",
				o.plan.Quote(found[0], column), keepOrder)
		}
	}
	if len(found) == 0 {
		return nil
	}
	o.Time, o.clock = found[0], clocks[0]
	if named == columns.Absent {
		return o.checkUndated(writeUps)
	}
	return nil
}

// timeColumns returns those with the best name, among the columns of times that
// vary within a write-up.
func (o *Order) timeColumns(writeUps [][]grid.Row) []int {
	p := o.plan
	has := o.nameHas
	found := p.Free(func(i int) bool {
		isTime := p.HoldsTimes(i) || has(i, "timestamp") || p.HoldsNumbers(i) && p.Is(i, counters) || stamp().MatchString(firstCell(p, i))
		return isTime && !has(i, "duration", "elapsed", "length") && slices.ContainsFunc(writeUps, func(rows []grid.Row) bool {
			return slices.ContainsFunc(rows, func(r grid.Row) bool {
				return r.Cell(i) != "" && r.Cell(i) != rows[0].Cell(i) || o.dateOf(i) != columns.Absent && r.Cell(o.dateOf(i)) != rows[0].Cell(o.dateOf(i))
			})
		})
	})
	for _, column := range slices.Clone(found) {
		found = slices.DeleteFunc(found, func(i int) bool { return i == o.dateOf(column) })
	}
	for _, isBest := range []func(int) bool{
		func(i int) bool { return p.Is(i, "timestamp timetimestamp") },
		func(i int) bool { return has(i, "start", "begin") },
		func(i int) bool {
			return has(i, "stamp", "complete") || p.Is(i, "time datetime date eventtime endtime createdat")
		},
	} {
		if slices.ContainsFunc(found, isBest) {
			return slices.DeleteFunc(found, func(i int) bool { return !isBest(i) })
		}
	}
	return found
}

// counters are names under which a number is a time.
const counters = "time date datetime ts when eventtime start starttime startframe onset createdat"

// stamp matches a date and time in any spelling. If it cannot be read, the user is told.
var stamp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^.{0,25}\b(19|20)\d\d\b.{1,16}\d:\d\d.{0,12}$`) })

func (o *Order) nameHas(column int, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(columns.Key(o.plan.Columns[column].Name), part) })
}

func firstCell(p *columns.Plan, column int) string {
	for _, r := range p.Rows {
		if cell := r.Cell(column); cell != "" && !columns.IsMissing(cell) {
			return cell
		}
	}
	return ""
}

// dateOf returns the column of days next to a column of times of day.
func (o *Order) dateOf(column int) int {
	p := o.plan
	if date, ok := o.days[column]; ok {
		return date
	}
	o.days[column] = columns.Absent
	if t, ok := dates.Parse(firstCell(p, column), dates.DayFirst); ok && !dates.HasDate(t) {
		for _, i := range []int{column + 1, column - 1} {
			if i >= 0 && i < len(p.Columns) && p.HoldsTimes(i) && !strings.Contains(firstCell(p, i), ":") {
				o.days[column] = i
			}
		}
	}
	return o.days[column]
}

// newClock settles whether a column has the day or the month first.
func (o *Order) newClock(column int, writeUps [][]grid.Row, dateOrder string) (clock, error) {
	dayFirst := clock{column: column, date: o.dateOf(column), counts: o.plan.HoldsNumbers(column)}
	monthFirst := dayFirst
	monthFirst.order = dates.MonthFirst
	var onlyDay, onlyMonth, unsure *grid.Row
	readable := false
	for i, r := range o.plan.Rows {
		a, isDay := dayFirst.read(r)
		b, isMonth := monthFirst.read(r)
		readable = readable || isDay || isMonth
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
		return dayFirst, o.plan.At.Errorf("the column %s holds no times that can be read, but %s: write them as 2024-03-01 09:30:00, or %s",
			o.plan.Quote(column), message.Quote(firstCell(o.plan, column)), keepOrder)
	case onlyDay != nil && (onlyMonth != nil || dateOrder == "mdy"):
		return dayFirst, onlyDay.At.Errorf("%s has the day first, but the month comes first elsewhere in the column %s, or by --date-order", day(onlyDay), o.plan.Quote(column))
	case onlyMonth != nil && dateOrder == "dmy":
		return dayFirst, onlyMonth.At.Errorf("%s has the month first, but --date-order is dmy", day(onlyMonth))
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

// checkUndated does not move rows by what may be durations, such as 5 or 5:00,
// or by times of day that may have passed midnight.
func (o *Order) checkUndated(writeUps [][]grid.Row) error {
	const halfDay = 12 * time.Hour
	isMoment := o.nameHas(o.Time, "stamp", "start", "onset")
	if o.clock.counts && (isMoment || o.plan.HasCases() || o.countsDays()) {
		return nil
	}
	for _, rows := range writeUps {
		if first, ok := o.clock.read(rows[0]); ok && dates.HasDate(first) {
			return nil
		}
		ranks := o.clock.ranks(rows)
		if slices.IsSorted(ranks) {
			continue
		}
		column := o.plan.Quote(o.Time)
		if o.clock.counts {
			o.Time, o.Doubt = columns.Absent, "kept the file's order, since the column "+column+" may hold durations; to order the steps by it, name it with --time-column"
			return nil
		}
		earliest, _ := o.clock.read(rows[ranks[0]])
		latest, _ := o.clock.read(rows[ranks[len(ranks)-1]])
		if latest.Sub(earliest) > halfDay || !isMoment {
			return rows[0].At.Errorf("the rows are not in the order of the column %s, whose times have no date: order them by it with --time-column, or %s",
				column, keepOrder)
		}
	}
	return nil
}

// countsDays is true for the numbers that a spreadsheet shows as dates from 1980 to 2080.
func (o *Order) countsDays() bool {
	return !slices.ContainsFunc(o.plan.Rows, func(r grid.Row) bool {
		days, err := strconv.ParseFloat(strings.Replace(r.Cell(o.Time), ",", ".", 1), 64)
		return err == nil && (days < 29_221 || days > 65_746)
	})
}
