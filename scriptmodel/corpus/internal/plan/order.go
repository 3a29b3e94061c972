package plan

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
)

// choosePosition leaves the boxes of a form their own numbers. A chat is in the
// order of its file, and a log in that of its times.
func (p *planner) choosePosition() {
	if p.Position == nil {
		p.Position = p.choose(forPositions, columns.Best(p.free(byRow), columns.Positions, func(c *grid.Column) bool {
			_, isWhole := WholeNumber(p.content(c).first)
			return !p.Table.IsLog && !p.Table.Ordered && (isWhole || p.holdsNumbers(c) || c.Key == "position" && !p.holdsWords(c))
		}))
	}
}

func (p *planner) positions(w WriteUp) []int {
	numbers := make([]int, len(w.Rows))
	for i, row := range w.Rows {
		numbers[i], _ = WholeNumber(p.Position.Cell(row)) // A bad one is reported later.
	}
	return numbers
}

func (p *planner) repeatsPosition(w WriteUp) bool {
	numbers := p.positions(w)
	slices.Sort(numbers)
	return len(slices.Compact(numbers)) < len(w.Rows)
}

func (p *planner) countsFromStart(w WriteUp) bool {
	return slices.ContainsFunc(w.Rows, func(row int) bool {
		n, ok := WholeNumber(p.Position.Cell(row))
		return ok && n <= 1
	})
}

// arrange puts each write-up's rows in order, by positions that can be trusted and
// otherwise by times. Ties keep the file's order.
func (p *planner) arrange() {
	var named *grid.Column
	if p.Position != nil && p.holdsTimes(p.Position) && p.want.Position != "" {
		named, p.Position = p.Position, nil
	} else if p.want.Time != "" {
		named = p.choose(forTimes, nil)
	}
	// A column called "order" or "no" may as well number purchases, or the file's rows.
	trusted := p.Position != nil && p.want.Position != "" ||
		named == nil && (p.Table.Ordered || p.Position != nil && (p.Position.Key == "position" || grid.Most(p.WriteUps, p.countsFromStart)))
	c, err := p.chooseClock(named, trusted)
	if err != nil && (!trusted || named != nil) {
		p.err = cmp.Or(p.err, err)
		return
	}
	byTime := c != nil && !trusted
	if c != nil {
		p.Times = c.times
	}
	lifecycle := p.take(first(p.free(byRow, p.isLifecycle)))
	for i := range p.WriteUps {
		w := &p.WriteUps[i]
		if w.Err = cmp.Or(w.Err, p.sort(w, c, byTime)); lifecycle != nil {
			p.pair(w, lifecycle)
		}
	}
	p.dropEmpty()
	if !byTime {
		p.addFlag(forPositions.flag, p.Position)
	}
	if c != nil && (byTime || p.Position != nil) {
		p.addFlag(forTimes.flag, c.column)
	}
	// Only dates that are certain are kept. Other times are carried along as text.
	if c != nil && c.doubt == "" && slices.ContainsFunc(c.times, func(t time.Time) bool { return !t.IsZero() && dates.HasDate(t) }) {
		p.take(c.column)
	} else if p.Times = nil; c != nil {
		if delete(p.taken, c.column); c.doubt != "" {
			p.Notes.Add(grid.Place{}, "", c.doubt)
		}
	}
	if p.want.DateOrder != "" {
		p.Flags = append(p.Flags, grid.Flag(forDateOrder.flag, p.want.DateOrder))
	}
}

func (p *planner) sort(w *WriteUp, c *clock, byTime bool) error {
	numbered := p.Position != nil && slices.ContainsFunc(w.Rows, func(row int) bool { return p.Position.Cell(row) != "" })
	timed := c != nil && (byTime || numbered)
	for _, row := range w.Rows {
		if _, ok := WholeNumber(p.Position.Cell(row)); numbered && !ok {
			return p.Table.Rows[row].Errorf("the position %s in the column %s is not a whole number: correct it, "+
				"or keep the file's order with --position-column none (Input.PositionColumn)", grid.Quote(p.Position.Cell(row)), quote(p.Position))
		}
		if timed && c.times[row].IsZero() {
			if timed = false; byTime && !slices.IsSorted(c.ranks(w.Rows)) {
				return p.Table.Rows[row].Errorf("the rows are not in the order of the column %s, and %s is no time to place this one by: correct it, or %s",
					quote(c.column), grid.Quote(c.column.Cell(row)), keepOrder)
			}
		}
	}
	compare := func(a, b int) int {
		byPosition, byClock := 0, 0
		if numbered {
			first, _ := WholeNumber(p.Position.Cell(a))
			second, _ := WholeNumber(p.Position.Cell(b))
			byPosition = cmp.Compare(first, second)
		}
		if timed {
			byClock = c.times[a].Compare(c.times[b])
		}
		if byTime {
			return cmp.Or(byClock, byPosition)
		}
		return cmp.Or(byPosition, byClock)
	}
	if !slices.IsSortedFunc(w.Rows, compare) {
		slices.SortStableFunc(w.Rows, compare)
		p.Shuffled = true
	}
	for i := 1; numbered && !byTime && i < len(w.Rows); i++ {
		if compare(w.Rows[i-1], w.Rows[i]) == 0 {
			p.Notes.Add(p.Table.Rows[w.Rows[i]], w.Scenario, "the write-up has this position twice; kept the file's order")
		}
	}
	return nil
}

// WholeNumber also reads 3.0 and 3E+00, as a spreadsheet may write them, but
// not 3.000, which is three thousand to some.
func WholeNumber(cell string) (int, bool) {
	if cell == "" {
		return 0, false
	}
	cell = norm.NFKC.String(cell)
	if strings.Contains(cell, "E+") || strings.Contains(cell, "e+") {
		x, err := strconv.ParseFloat(cell, 64)
		return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < math.MaxInt32
	}
	if i := strings.IndexAny(cell, ".,"); i >= 0 && strings.HasPrefix("00", cell[i+1:]) {
		cell = cell[:i]
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}
