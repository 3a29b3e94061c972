package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// splitTrials parts the write-ups that share an id, and returns the column that
// tells them apart: one that the user or its own name says does so, or any within
// whose values the positions start again.
func (in Input) splitTrials(p *part, plan *columns.Plan, drafts []*draft) ([]*draft, int) {
	if plan.Trial != columns.Absent {
		return splitBy(drafts, plan.Trial), plan.Trial
	}
	repeats := func(d *draft) bool { return repeatsPosition(plan, d.rows) }
	numbered := plan.Position != columns.Absent && plan.HoldsNumbers(plan.Position)
	if numbered && !slices.ContainsFunc(drafts, repeats) {
		return drafts, columns.Absent
	}
	isWhole := func(d *draft) bool {
		return len(d.rows) > 1 && (!numbered || !repeats(d) && slices.Min(positions(plan, d.rows)) <= 1)
	}
	for _, column := range plan.Free(func(i int) bool { return plan.MayHaveTrials() && plan.NamesTrials(i, in.GroupColumn) }) {
		if trials := splitBy(drafts, column); len(trials) > len(drafts) && lines.Most(trials, isWhole) {
			return trials, column
		}
	}
	for _, column := range plan.Others() {
		if !numbered {
			in.doubtTrials(p, plan, drafts, column)
		} else if trials := splitBy(drafts, column); len(trials) > len(drafts) && !slices.ContainsFunc(trials, func(d *draft) bool { return !isWhole(d) }) {
			return trials, column
		}
	}
	for _, d := range drafts {
		if i := restart(positions(plan, d.rows)); numbered && i > 0 {
			d.err = d.rows[i].At.Errorf("the positions of the ESD %s start again: if this is another trial, give it an id of its own, "+
				`or number the trials in a column "trial"`, quote(d.id))
		}
	}
	return drafts, columns.Absent
}

func splitBy(drafts []*draft, column int) []*draft {
	var trials []*draft
	for _, d := range drafts {
		byValue, value := map[string]*draft{}, ""
		for _, r := range d.rows {
			if value = cmp.Or(r.Cell(column), value); byValue[value] == nil {
				byValue[value] = &draft{id: strings.TrimPrefix(d.id+"/"+value, "/"), scenario: d.scenario, row: grid.Row{At: r.At}, err: d.err}
				trials = append(trials, byValue[value])
			}
			byValue[value].rows = append(byValue[value].rows, r)
		}
	}
	return trials
}

// doubtTrials refuses a column that cuts people's rows into runs as long as
// write-ups, unless it names the parts of one: its values are words, and the later
// runs say other things than the first.
func (in Input) doubtTrials(p *part, plan *columns.Plan, drafts []*draft, column int) {
	isDayOfLog := plan.Is(plan.ESD, "id") && plan.HoldsTimes(column)
	if plan.ESD == columns.Absent || !plan.MayHaveTrials() || isDayOfLog {
		return
	}
	var firsts, later [][]grid.Row
	var cut *draft
	for _, d := range drafts {
		runs, ok := runsOf(d.rows, column)
		if !ok {
			return
		}
		if len(runs) > 1 {
			firsts, later, cut = append(firsts, runs[0]), append(later, runs[1:]...), cmp.Or(cut, d)
		}
	}
	isLong := func(run []grid.Row) bool { return len(run) > 1 }
	if !lines.Most(firsts, isLong) || !lines.Most(later, isLong) {
		return
	}
	second := later[0][0]
	if !strings.ContainsAny(second.Cell(column), "0123456789") && !sayTheSame(firsts, later, plan.Text) {
		return
	}
	id, name := plan.Columns[plan.ESD].Name, plan.Columns[column].Name
	remedy := "if it tells trials apart, give --esd-column " + quote(id+","+name)
	if in.ESDColumn != "" {
		p.note(second.At, "the column "+quote(name)+" changes within a write-up: "+remedy)
		return
	}
	for _, d := range drafts {
		d.err = cmp.Or(d.err, second.At.Errorf("the column %s changes within the rows of %s: %s, and if not, --esd-column %s (Input.ESDColumn)",
			quote(name), quote(cut.id), remedy, quote(id)))
	}
}

// runsOf cuts rows where a column's value changes. It fails if the first row has no
// value, or if one comes back. An empty cell goes on from the one above.
func runsOf(rows []grid.Row, column int) (runs [][]grid.Row, ok bool) {
	start, seen := 0, map[string]bool{}
	for i, r := range rows {
		if value, current := r.Cell(column), rows[start].Cell(column); value != "" && value != current {
			if current == "" || seen[value] {
				return nil, false
			}
			runs, start, seen[current] = append(runs, rows[start:i]), i, true
		}
	}
	return append(runs, rows[start:]), true
}

// sayTheSame reports whether the later runs share at least half as many words with
// the first runs as they do with each other.
func sayTheSame(firsts, later [][]grid.Row, text int) bool {
	count := func(runs [][]grid.Row) map[string]int {
		uses := map[string]int{}
		for _, run := range runs {
			var words []string
			for _, r := range run {
				words = append(words, strings.Fields(textKey(r.Cell(text)))...)
			}
			for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
				uses[word]++
			}
		}
		return uses
	}
	inFirsts, across, among := count(firsts), 0, 0
	for word, n := range count(later) {
		if len(word) > len("the") { // Shorter words are in any text.
			across, among = across+n*inFirsts[word], among+n*(n-1)
		}
	}
	return 2*across*(len(later)-1) >= among*len(firsts)
}

// restart returns the index at which positions that have counted up for a while
// begin anew, or 0. Ties do not look like that.
func restart(positions []int) int {
	const while = 3
	i := 1
	for i < len(positions) && positions[i] > positions[i-1] {
		i++
	}
	if i >= while && i+1 < len(positions) && positions[i] == positions[0] && positions[i+1] == positions[1] {
		return i
	}
	return 0
}
