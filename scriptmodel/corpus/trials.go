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

// doubtTrials refuses a column that cuts people's rows into runs which each tell the
// task from its start, or into numbered runs whose words leave that open.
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
	same, other := sharedWords(firsts, later, plan.Text)
	if open := same+other == 0 && plan.HoldsNumbers(column); !open && float64(same) <= trialsLead*float64(other) {
		return
	}
	second := later[0][0]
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

// trialsLead is the ratio of [sharedWords] that parts most real write-ups joined in pairs from ones cut in two.
const trialsLead = 1.2

// sharedWords counts the words that the later runs share with the first ones in the same
// half of a run, and in the other half. For the parts of one write-up these are about equal.
func sharedWords(firsts, later [][]grid.Row, text int) (same, other int) {
	halves := func(runs [][]grid.Row) map[string][2]int {
		uses := map[string][2]int{}
		for _, run := range runs {
			for i, r := range run {
				for word := range strings.FieldsSeq(textKey(r.Cell(text))) {
					n := uses[word]
					n[2*i/len(run)]++
					uses[word] = n
				}
			}
		}
		return uses
	}
	inFirsts := halves(firsts)
	for word, b := range halves(later) {
		if a := inFirsts[word]; len(word) > len("the") { // Shorter words are in any text.
			same, other = same+min(a[0], b[0])+min(a[1], b[1]), other+min(a[0], b[1])+min(a[1], b[0])
		}
	}
	return same, other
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
