package order

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// timeColumns returns those with the best name, among the columns of times that
// vary within a write-up.
func (o *Order) timeColumns(writeUps [][]grid.Row) []int {
	p := o.plan
	has := o.nameHas
	const firstYear = 1990 // A number that reads as an earlier time is more likely a duration or a count.
	found := p.Free(func(i int) bool {
		count, _ := dates.Count(firstCell(p, i))
		_, isSerial := dates.Serial(firstCell(p, i))
		isTime := isSerial && has(i, "date", "datum") || p.HoldsTimes(i) || has(i, "timestamp") || stamp().MatchString(firstCell(p, i)) ||
			p.HoldsNumbers(i) && (p.Is(i, plainNames) || has(i, "time", "date", "datum", "start", "end") && count.Year() >= firstYear)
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

// plainNames say that a column has the time of its row, and not some other.
const plainNames = "time date datetime ts when eventtime start starttime startframe onset createdat"

// stamp matches a date and time in any spelling. If it cannot be read, the user is told.
var stamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:.{0,25}\b(?:19|20)\d\d\b.{1,16}\d:\d\d.{0,25}|\d\d?:\d\d\b.{1,25}\b(?:19|20)?\d\d[./-]\d\d.{0,5}|/Date\(.*)$`)
})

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

// dateOf returns the column of days for a column of times of day: the next one, or "date".
func (o *Order) dateOf(column int) int {
	p := o.plan
	if date, ok := o.days[column]; ok {
		return date
	}
	o.days[column] = columns.Absent
	if t, ok := dates.Parse(firstCell(p, column), dates.DayFirst); ok && !dates.HasDate(t) {
		for _, i := range append(p.Free(func(i int) bool { return p.Is(i, "date") }), column+1, column-1) {
			if i >= 0 && i != column && i < len(p.Columns) && p.HoldsTimes(i) && !strings.Contains(firstCell(p, i), ":") {
				o.days[column] = i
			}
		}
	}
	return o.days[column]
}

// checkMoves keeps rows from being moved by what may be durations, such as 5 or
// 5:00, by the time of an edit, or by times of day that may have passed midnight.
func (o *Order) checkMoves(writeUps [][]grid.Row) error {
	const halfDay = 12 * time.Hour
	isMoment := o.nameHas(o.Time, "stamp", "start", "onset") || o.plan.HasCases()
	for _, rows := range writeUps {
		ranks := o.clock.ranks(rows)
		if slices.IsSorted(ranks) {
			continue
		}
		earliest, _ := o.clock.read(rows[ranks[0]])
		latest, _ := o.clock.read(rows[ranks[len(ranks)-1]])
		switch {
		case dates.HasDate(earliest) && (isMoment || !o.nameHas(o.Time, "modif", "updat", "edit", "due", "deadline")), o.clock.counts && isMoment:
			return nil
		case !isMoment && (o.clock.counts || !o.plan.Is(o.Time, plainNames)):
			o.Doubt = "kept the file's order; if the column " + o.plan.Quote(o.Time) + " says when each step was done, name it with --time-column"
			o.Time = columns.Absent
			return nil
		case !isMoment || latest.Sub(earliest) > halfDay:
			return rows[0].At.Errorf("the rows are not in the order of the column %s, whose times lack a date: order them by it with --time-column, or %s",
				o.plan.Quote(o.Time), keepOrder)
		}
	}
	return nil
}
