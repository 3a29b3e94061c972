package corpus

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// splitTrials parts the write-ups that share an id, and returns the column that
// tells them apart. If positions repeat, that is any column within whose values
// they start again. Without positions, its name must say so.
func splitTrials(plan *columns.Plan, drafts []*draft, group string) ([]*draft, int) {
	repeats := func(d *draft) bool { return repeatsPosition(plan, d.rows) }
	candidates, named := plan.Trials(group)
	numbered := plan.Position != columns.Absent && plan.HoldsNumbers(plan.Position)
	if numbered && !slices.ContainsFunc(drafts, repeats) {
		return drafts, columns.Absent
	}
	if !numbered {
		candidates = candidates[:named]
	}
	for i, column := range candidates {
		trials := splitBy(drafts, column)
		isWhole := func(d *draft) bool {
			return len(d.rows) > 1 && (!numbered || !repeats(d) && slices.Min(positions(plan, d.rows)) <= 1)
		}
		if len(trials) > len(drafts) && lines.Most(trials, isWhole) && (i < named || !slices.ContainsFunc(trials, func(d *draft) bool { return !isWhole(d) })) {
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
				byValue[value] = &draft{id: d.id + "/" + value, scenario: d.scenario, row: grid.Row{At: r.At}, err: d.err}
				trials = append(trials, byValue[value])
			}
			byValue[value].rows = append(byValue[value].rows, r)
		}
	}
	return trials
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
