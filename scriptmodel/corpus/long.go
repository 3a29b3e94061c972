package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/order"
)

// readLong reads a table with a row per step.
func (in Input) readLong(p *part, plan *columns.Plan) error {
	drafts, err := p.gather(plan)
	if err != nil {
		return err
	}
	if len(drafts) == 0 {
		return fmt.Errorf("there are no steps: the column %s is empty", plan.Quote(max(plan.Text, plan.Predicate)))
	}
	checkSpellings(plan, drafts)
	trials, trial := in.splitTrials(p, plan, drafts)
	if in.ESDColumn == "" && !numbersEachStep(plan, drafts) && (trial == columns.Absent || !plan.NamesTrials(trial, in.GroupColumn)) {
		if err := plan.Rival(); err != nil {
			return err
		}
	}
	p.say("a step in each row of", plan.Table, plan.Text)
	p.say("write-ups by", plan.Table, plan.ESD, trial)
	p.say("scenarios by", plan.Table, plan.Scenario)
	return in.readSteps(p, plan, trials, in.want(p))
}

// gather sorts the rows by their ids. Merged cells leave an id on its ESD's first
// row only; that reading is safe only if no id is ever written twice.
func (p *part) gather(plan *columns.Plan) ([]*draft, error) {
	var drafts []*draft
	var previous *draft
	var firstBlank message.Place
	byID, repeats := map[[2]string]*draft{}, false
	for _, r := range plan.Rows {
		id, scenario := r.Cell(plan.ESD), r.Cell(plan.Scenario)
		if scenario == "" && previous != nil && (id == "" || id == previous.id) {
			scenario = previous.scenario
		}
		empty := r.Cell(plan.Text)+r.Cell(plan.Predicate)+r.Cell(plan.Participants) == ""
		if p.scenario = scenario; empty {
			if p.note(r.At, "skipped a row without text"); id == "" {
				continue
			}
		}
		key := [2]string{textKey(scenario), id}
		d := byID[key]
		switch {
		case id == "" && plan.ESD != columns.Absent:
			firstBlank, d = cmp.Or(firstBlank, r.At), previous
		case d == nil && len(drafts) == limit.Steps:
			return nil, limit.TooMany(r.At, "ESDs", limit.Steps)
		case d == nil:
			d = &draft{id: id, scenario: scenario, row: grid.Row{At: r.At}}
			byID[key], drafts = d, append(drafts, d)
		default:
			repeats = true
		}
		if d == nil || repeats && firstBlank != (message.Place{}) {
			return nil, firstBlank.Errorf("the step has no ESD id in the column %s", plan.Quote(plan.ESD))
		}
		if previous = d; !empty {
			d.rows = append(d.rows, r)
		}
	}
	if p.scenario, p.merged = "", firstBlank != (message.Place{}); p.merged {
		p.note(firstBlank, "took this and later rows without an ESD id to go on from the row above")
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool { return len(d.rows) == 0 }), nil
}

func positions(plan *columns.Plan, rows []grid.Row) []int {
	numbers := make([]int, len(rows))
	for i, r := range rows {
		numbers[i], _ = order.WholeNumber(r.Cell(plan.Position)) // A bad one is reported later.
	}
	return numbers
}

func repeatsPosition(plan *columns.Plan, rows []grid.Row) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(positions(plan, rows))))) < len(rows)
}

// numbersEachStep reports whether the positions bear out the ids.
func numbersEachStep(plan *columns.Plan, drafts []*draft) bool {
	return plan.Position != columns.Absent && lines.Most(drafts, func(d *draft) bool {
		return slices.Min(positions(plan, d.rows)) <= 1 && !repeatsPosition(plan, d.rows)
	})
}

// checkSpellings refuses ids such as "ann" and "Ann", where a slip would cut an
// ESD in two, unless they start at the same position and so must be two.
func checkSpellings(plan *columns.Plan, drafts []*draft) {
	seen := map[[2]string]*draft{}
	for _, d := range drafts {
		key := [2]string{textKey(d.scenario), textKey(d.id)}
		other := seen[key]
		if other != nil && (plan.Position == columns.Absent || slices.Min(positions(plan, other.rows)) != slices.Min(positions(plan, d.rows))) {
			d.err = d.row.At.Errorf("the ESD id %s differs from %s (%s) only in case or punctuation: spell them alike, or rename one",
				quote(d.id), quote(other.id), other.row.At)
		}
		seen[key] = d
	}
}
