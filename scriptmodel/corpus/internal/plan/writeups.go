package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// gather sorts the rows that have a step into write-ups.
func (p *planner) gather() {
	t := p.Table
	owners := t.Owners
	if t.Starts != nil && (p.id == nil || !slices.Contains(t.Columns, p.id) || !byRow(p.id)) {
		p.useGivenWriteUps()
	} else if owners = p.byID(); p.err != nil {
		return
	}
	// Rows are paired into steps only in a log with a lifecycle.
	if p.Text != nil && len(p.Text.Cells) > grid.MaxSteps && p.free(byRow, p.isLifecycle) == nil {
		p.err = grid.TooMany(t.Rows[grid.MaxSteps], "steps", grid.MaxSteps)
		return
	}
	sizes := make([]int, len(p.WriteUps))
	for _, owner := range owners {
		sizes[owner]++
	}
	all := make([]int, len(owners))
	for i, size := range sizes {
		p.WriteUps[i].Rows, all = all[:0:size], all[size:]
	}
	for row, owner := range owners {
		if w := &p.WriteUps[owner]; p.Text.Cell(row) != "" || p.Predicate.Cell(row) != "" || p.Participants.Cell(row) != "" {
			w.Rows = append(w.Rows, row)
		} else {
			p.Notes.Add(t.Rows[row], w.Scenario, "skipped a step without text")
		}
	}
	p.dropEmpty()
	p.choosePosition()
	if t.Starts == nil {
		p.splitTrials()
		p.checkSpellings()
	}
	p.addFlag(forIDs.flag, p.id, p.trial)
	p.addFlag(forScenarios.flag, p.scenario)
}

func (p *planner) dropEmpty() {
	p.WriteUps = slices.DeleteFunc(p.WriteUps, func(w WriteUp) bool {
		if len(w.Rows) == 0 {
			p.Notes.Add(w.At, w.Scenario, "skipped a write-up without steps")
		}
		return len(w.Rows) == 0
	})
	if len(p.WriteUps) == 0 {
		p.fail("there are no steps in it")
	}
}

// useGivenWriteUps makes the write-ups that a format, or a table's rows, tell apart.
func (p *planner) useGivenWriteUps() {
	for i, at := range p.Table.Starts {
		w := WriteUp{ID: p.id.Own(i), Scenario: p.scenario.Own(i), At: at}
		switch {
		case p.trial != nil:
			w.ID += "/" + p.trial.Own(i)
		case w.ID == "" && p.id != nil && p.Position != nil:
			w.Err = at.Errorf("the write-up has no id in the column %s: give it one, or give --esd-column none", quote(p.id))
		case w.ID == "" && len(p.Table.Starts) > 1:
			w.ID = strconv.Itoa(i + 1)
		}
		p.WriteUps = append(p.WriteUps, w)
	}
}

// byID returns each row's write-up. Merged cells leave an id on a write-up's first row
// only; that reading is safe only if no id is ever written twice.
func (p *planner) byID() []int {
	t := p.Table
	owners, index := make([]int, len(t.Rows)), map[[2]string]int{}
	var firstBlank grid.Place
	last, repeats := -1, false
	for row, at := range t.Rows {
		id, scenario := p.id.Cell(row), p.scenario.Cell(row)
		switch goesOn := last >= 0 && (id == "" || id == p.WriteUps[last].ID) && (scenario == "" || scenario == p.WriteUps[last].Scenario); {
		case id == "" && p.id != nil:
			if p.Text.Cell(row) != "" || p.Text == nil || last < 0 {
				firstBlank = cmp.Or(firstBlank, at)
			}
		case goesOn:
			repeats = true
		default:
			key := [2]string{grid.TextKey(scenario), id}
			known, ok := index[key]
			if last, repeats = known, repeats || ok; !ok {
				last, index[key] = len(p.WriteUps), len(p.WriteUps)
				p.WriteUps = append(p.WriteUps, WriteUp{ID: id, Scenario: scenario, At: at})
			}
		}
		if p.Merged = firstBlank != (grid.Place{}); p.Merged && (repeats || last < 0) {
			p.err = firstBlank.Errorf("the step has no id of a write-up in the column %s", quote(p.id))
			return nil
		}
		owners[row] = last
	}
	if p.Merged {
		p.Notes.Add(firstBlank, "", "took this and later rows without an id to go on from the row above")
	}
	return owners
}

// splitTrials parts the write-ups that share an id, by a column that the user or its
// own name says does so, or by any within whose values the positions start again.
func (p *planner) splitTrials() {
	if p.trial != nil {
		p.WriteUps = p.splitBy(p.trial)
		return
	}
	numbered := p.Position != nil && p.holdsNumbers(p.Position)
	if p.id == nil || numbered && !slices.ContainsFunc(p.WriteUps, p.repeatsPosition) || !numbered && columns.Is(p.id, columns.WriteUps) {
		return
	}
	isWhole := func(w WriteUp) bool {
		return len(w.Rows) > 1 && (!numbered || !p.repeatsPosition(w) && p.countsFromStart(w))
	}
	isRun := func(w WriteUp) bool { return w.Rows[len(w.Rows)-1]-w.Rows[0] == len(w.Rows)-1 }
	others := p.free(func(c *grid.Column) bool {
		return !columns.Is(c, columns.Speakers) && (numbered || columns.Is(p.id, columns.People))
	})
	for _, c := range append(p.free(p.hasTrialName), others...) {
		if !numbered && p.want.ESD != "" || !p.varies(c) {
			continue
		}
		switch trials := p.splitBy(c); {
		case !grid.Most(trials, isWhole):
		case p.hasTrialName(c) || numbered && grid.All(trials, isWhole):
			p.WriteUps, p.trial = trials, c
			return
		case !numbered && grid.All(trials, isRun):
			p.ask(forIDs, "the column "+quote(c)+" changes within a person's rows, and may tell their trials apart", p.id.Name+","+c.Name, p.id.Name)
		}
	}
	for i, w := range p.WriteUps {
		// Positions such as 1, 2, 3, 1, 2 are a second trial, and not ties.
		if numbers := p.positions(w); numbered && len(numbers) > 4 && numbers[0] < numbers[1] && numbers[1] < numbers[2] {
			if again := slices.Index(numbers[1:len(numbers)-1], numbers[0]) + 1; again > 0 && numbers[again+1] == numbers[1] {
				p.WriteUps[i].Err = p.Table.Rows[w.Rows[again]].Errorf(`the positions of the write-up %s start again: if this is another trial, `+
					`give it an id of its own, or number the trials in a column "trial"`, grid.Quote(w.ID))
			}
		}
	}
}

// hasTrialName reports whether a column's name says that it tells a person's write-ups apart.
func (p *planner) hasTrialName(c *grid.Column) bool {
	isCounted := func(suffix string) bool { return grid.Among(strings.TrimSuffix(c.Key, suffix), columns.Trials) }
	return columns.Is(c, columns.Trials) || slices.ContainsFunc(strings.Fields("id index n no nr num number"), isCounted) ||
		c.Key == grid.Key(p.want.Group) && columns.Is(c, columns.Scenarios)
}

// splitBy takes an empty cell to go on from the one above.
func (p *planner) splitBy(c *grid.Column) (trials []WriteUp) {
	for _, w := range p.WriteUps {
		index, value := map[string]int{}, ""
		for _, row := range w.Rows {
			value = cmp.Or(c.Cell(row), value)
			if _, ok := index[value]; !ok {
				index[value], trials = len(trials), append(trials, WriteUp{ID: w.ID + "/" + value, Scenario: w.Scenario, At: p.Table.Rows[row]})
			}
			trials[index[value]].Rows = append(trials[index[value]].Rows, row)
		}
	}
	return trials
}

// checkSpellings refuses ids such as "ann" and "Ann", where a slip would cut a
// write-up in two, unless they start at the same position and so must be two.
func (p *planner) checkSpellings() {
	seen := make(map[[2]string]int, len(p.WriteUps))
	for i, w := range p.WriteUps {
		key := [2]string{grid.TextKey(w.Scenario), grid.TextKey(w.ID)}
		if j, ok := seen[key]; ok && (p.Position == nil || slices.Min(p.positions(w)) != slices.Min(p.positions(p.WriteUps[j]))) {
			p.WriteUps[i].Err = w.At.Errorf("the id %s differs from %s (%s) only in case or punctuation: spell them alike, or rename one",
				grid.Quote(w.ID), grid.Quote(p.WriteUps[j].ID), p.WriteUps[j].At)
		}
		seen[key] = i
	}
}
