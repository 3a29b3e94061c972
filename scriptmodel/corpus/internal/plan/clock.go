package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

const (
	keepOrder = "keep the file's order with --time-column none (Input.TimeColumn)"
	// plainTimes say that a column has the time of its row, and not some other.
	plainTimes = "time date datetime ts when eventtime start starttime startframe onset createdat"
)

// A clock is a column of times.
type clock struct {
	column *grid.Column
	// times has the zero time for a row without one.
	times []time.Time
	// doubt, if not empty, says why they serve only for ordering.
	doubt string
}

// ranks returns the indices of the rows that have a time, in its order.
func (c *clock) ranks(rows []int) (ranks []int) {
	for i, row := range rows {
		if !c.times[row].IsZero() {
			ranks = append(ranks, i)
		}
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return c.times[rows[a]].Compare(c.times[rows[b]]) })
	return ranks
}

func (p *planner) disagree(a, b *clock) bool {
	return slices.ContainsFunc(p.WriteUps, func(w WriteUp) bool { return !slices.Equal(a.ranks(w.Rows), b.ranks(w.Rows)) })
}

// chooseClock returns nil if no column has times. If trusted is set, the steps
// already have their order, and times do not change it.
func (p *planner) chooseClock(named *grid.Column, trusted bool) (chosen *clock, err error) {
	if named != nil {
		return p.readClock(named)
	}
	if p.want.Time != "" {
		return nil, nil
	}
	for _, column := range p.timeColumns() {
		c, err := p.readClock(column)
		if err != nil {
			return nil, err
		}
		if chosen = cmp.Or(chosen, c); c != chosen && p.disagree(chosen, c) {
			why := "the columns " + quote(chosen.column, column) + " put the steps in different orders"
			return nil, p.question(p.Table.At, forTimes, why, chosen.column.Name, column.Name, columns.None)
		}
	}
	if chosen == nil || trusted {
		return chosen, nil
	}
	return p.checkReordering(chosen)
}

// timeColumns returns those with the best name, among the columns of times that
// vary within a write-up. In XES only the standard's attribute has an event's time.
func (p *planner) timeColumns() []*grid.Column {
	const firstYear = 1990 // A number that reads as an earlier time is more likely a duration or a count.
	// A cell with a year and a time of day is a time even if it cannot be parsed, so that the user is told.
	has, looksStamped := columns.NameHas, regexp.MustCompile(`^.{0,25}(?:\b20\d\d\b.{1,16}\d:\d\d|\d:\d\d.{1,16}\b20\d\d\b).{0,25}$`)
	found := p.free(byRow, func(c *grid.Column) bool {
		if p.Table.IsLog {
			return c.Name == "time:timestamp"
		}
		first := p.content(c).first
		count, _ := dates.Count(first)
		_, isSerial := dates.Serial(first)
		isTime := isSerial && has(c, "date", "datum") || p.holdsTimes(c) || has(c, "timestamp") || looksStamped.MatchString(first) ||
			p.holdsNumbers(c) && (columns.Is(c, plainTimes) || has(c, "time", "date", "datum", "start", "end") && count.Year() >= firstYear)
		return isTime && !has(c, "duration", "elapsed", "length") && (p.varies(c) || p.dateOf(c) != nil && p.varies(p.dateOf(c)))
	})
	for _, c := range slices.Clone(found) {
		found = slices.DeleteFunc(found, func(other *grid.Column) bool { return other == p.dateOf(c) })
	}
	for _, best := range [][]*grid.Column{
		columns.Best(found, "timestamp timetimestamp", nil),
		grid.Where(found, func(c *grid.Column) bool { return has(c, "start", "begin") }),
		grid.Where(found, func(c *grid.Column) bool { return has(c, "stamp", "complete") || columns.Is(c, plainTimes+" endtime") }),
	} {
		if best != nil {
			return best
		}
	}
	return found
}

// dateOf returns the column of days for a column of times of day: one beside it, or "date".
func (p *planner) dateOf(c *grid.Column) (date *grid.Column) {
	if t, ok := new(dates.Parser).Parse(p.content(c).first); !ok || dates.HasDate(t) {
		return nil
	}
	all, i := p.Table.Columns, slices.Index(p.Table.Columns, c)
	for _, other := range slices.Concat(p.find("date"), all[i+1:min(i+2, len(all))], all[max(0, i-1):i]) {
		if other != c && p.holdsTimes(other) && !strings.Contains(p.content(other).first, ":") {
			date = other
		}
	}
	return date
}

// checkReordering keeps rows from being moved by what may be durations, such as 5 or
// 5:00, by the time of an edit, or by times of day that may have passed midnight.
func (p *planner) checkReordering(c *clock) (*clock, error) {
	isMoment, counts := columns.NameHas(c.column, "stamp", "start", "onset") || columns.Is(p.id, columns.Cases), p.holdsNumbers(c.column)
	hasDates := slices.ContainsFunc(c.times, func(t time.Time) bool { return !t.IsZero() && dates.HasDate(t) })
	switch {
	case hasDates && (isMoment || !columns.NameHas(c.column, "modif", "updat", "edit", "due", "deadline")), counts && isMoment,
		grid.All(p.WriteUps, func(w WriteUp) bool { return slices.IsSorted(c.ranks(w.Rows)) }):
		return c, nil
	case !isMoment && (counts || !columns.Is(c.column, plainTimes)):
		p.Notes.Add(grid.Place{}, "", "kept the file's order; if the column "+quote(c.column)+" says when each step was done, name it with --time-column")
		return nil, nil
	}
	return nil, p.question(p.Table.At, forTimes, "the rows are not in the order of the column "+quote(c.column)+", whose times lack a date", c.column.Name, columns.None)
}

// readClock reads each row's time: as a spreadsheet's day, as another number, or as a date.
func (p *planner) readClock(column *grid.Column) (*clock, error) {
	date := p.dateOf(column)
	cell := func(row int) string {
		if date != nil {
			return date.Cell(row) + " " + column.Cell(row)
		}
		return column.Cell(row)
	}
	read := func(parse func(string) (time.Time, bool)) *clock {
		c := &clock{column: column, times: make([]time.Time, len(p.Table.Rows))}
		for row := range c.times {
			if t, ok := parse(cell(row)); ok {
				c.times[row] = t
			}
		}
		return c
	}
	var c *clock
	var err error
	switch {
	case !p.holdsNumbers(column):
		c, err = p.readDates(column, cell, read)
	case slices.ContainsFunc(column.Cells, func(cell string) bool { _, ok := dates.Serial(cell); return !ok && cell != "" }):
		c = read(dates.Count)
	default:
		c = read(dates.Serial)
	}
	if err == nil && !slices.ContainsFunc(c.times, func(t time.Time) bool { return !t.IsZero() }) {
		return nil, p.question(p.Table.At, forTimes, fmt.Sprintf("the column %s holds no times that can be read, but %s (write them as 2024-03-01 09:30:00)",
			quote(column), grid.Quote(p.content(column).first)), columns.None)
	}
	return c, err
}

// readDates settles whether a column has the day or the month first.
func (p *planner) readDates(column *grid.Column, cell func(int) string, read func(func(string) (time.Time, bool)) *clock) (*clock, error) {
	day, month := &dates.Parser{Order: dates.DayFirst}, &dates.Parser{Order: dates.MonthFirst}
	order, unsure := p.want.DateOrder, -1
	for row := 0; order == "" && row < len(p.Table.Rows); row++ {
		if text := cell(row); len(text) > 4 && text[4] == '-' && text[0] == '2' && text[1] == '0' && text[2] != '-' { // ISO 8601
			continue
		}
		a, isDay := day.Parse(cell(row))
		switch b, isMonth := month.Parse(cell(row)); {
		case isDay != isMonth:
			order = map[bool]string{true: "dmy", false: "mdy"}[isDay]
		case isDay && !a.Equal(b) && unsure < 0:
			unsure = row
		}
	}
	chosen, other := day, month
	if order == "mdy" {
		chosen, other = month, day
	}
	c := read(chosen.Parse)
	for row, t := range c.times {
		if !t.IsZero() {
			continue
		}
		if _, ok := other.Parse(cell(row)); ok {
			return nil, p.Table.Rows[row].Errorf("%s has day and month in another order than the rest of the column %s, or than --date-order says",
				grid.Quote(cell(row)), quote(column))
		}
	}
	switch {
	case p.want.DateOrder == "" && regexp.MustCompile(`^\d\d-\d\d-\d\d\b`).MatchString(p.content(column).first):
		return nil, p.question(p.Table.At, forDateOrder, "the dates in the column "+quote(column)+" may have the year first (if so, write it in full)", "dmy", "mdy")
	case order != "" || unsure < 0:
	case !p.Table.Ordered && p.disagree(c, read(month.Parse)):
		return nil, p.question(p.Table.Rows[unsure], forDateOrder,
			fmt.Sprintf("the date %s in the column %s is ambiguous, and so is the steps' order", grid.Quote(cell(unsure)), quote(column)), "dmy", "mdy")
	default:
		c.doubt = "day and month are ambiguous in the column " + quote(column) + ", which changes no step's place; " +
			"to keep the times and report waits, give --date-order dmy or mdy"
	}
	return c, nil
}
