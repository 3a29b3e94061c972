package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// usualIDs returns the columns with the best of the usual names. An empty column,
// such as the id of an anonymous survey, tells nobody apart.
func (p *planner) usualIDs() []*grid.Column {
	eligible := func(c *grid.Column) bool {
		return (c.Key == "esd" || !p.holdsWriteUps(c)) && (c.Parent == "" || c.LabelKey != "id") && (len(c.Cells) > 0 || len(p.Table.Rows) == 0)
	}
	if found := columns.Best(p.free(p.notKept), columns.IDs, eligible); found != nil {
		return found
	}
	return columns.Best(p.free(), columns.IDs, eligible)
}

// usualID returns the column that the user named for ids, or else the likeliest, or nil.
func (p *planner) usualID() *grid.Column {
	person, _, _ := strings.Cut(p.want.ESD, ",")
	if person != "" {
		return slices.Concat(p.find(p.want.ESD), p.find(person), []*grid.Column{nil})[0]
	}
	return append(p.usualIDs(), nil)[0]
}

// hasRowPerID reports whether there are ids, and no two rows share one within a scenario.
func (p *planner) hasRowPerID() bool {
	id, seen := p.usualID(), map[[2]string]bool{}
	scenario := slices.Concat(p.find(p.want.Scenario), columns.Best(p.free(p.notKept), columns.Scenarios, nil), []*grid.Column{nil})[0]
	for row := range p.Table.Rows {
		key := [2]string{grid.TextKey(scenario.Cell(row)), grid.TextKey(id.Cell(row))}
		if key[1] == "" || seen[key] {
			return false
		}
		seen[key] = true
	}
	return id != nil
}

// chooseIDs takes the columns that say which write-up and scenario a row belongs to.
// If wide is set, each row is a write-up.
func (p *planner) chooseIDs(wide bool) {
	t := p.Table
	found := p.usualIDs()
	switch person, trial, two := strings.Cut(p.want.ESD, ","); {
	case two && p.find(p.want.ESD) == nil:
		p.id, p.trial = p.named(person), p.named(trial)
		delete(p.taken, p.trial) // It is carried along.
	case t.Starts != nil || t.ID != nil:
		found = slices.Concat(columns.Where([]*grid.Column{t.ID}, func(c *grid.Column) bool { return c != nil }), slices.DeleteFunc(found, byRow))
		fallthrough
	case wide:
		found = found[:min(1, len(found))]
		fallthrough
	default:
		p.id = p.choose(forIDs, found)
	}
	// A task or topic that each write-up has to itself describes it, and names no scenario.
	p.scenario = p.choose(forScenarios, columns.Best(p.free(p.notKept), columns.Scenarios, func(c *grid.Column) bool {
		const few = 2
		values, _, rows := spread(c)
		return (t.Starts == nil || !byRow(c)) && (!columns.Is(c, "task topic") || !wide && byRow(c) || values < rows || rows <= few)
	}))
	if t.Starts == nil && p.want.ESD == "" && (!wide || len(p.Table.Rows) > 1 && p.hasSingleSteps()) {
		p.checkIDs()
	}
}

// hasSingleSteps is true if what was taken for write-ups may as well be steps with an id each.
func (p *planner) hasSingleSteps() bool {
	steps := columns.Where(p.Table.Columns, func(c *grid.Column) bool { return p.taken[c] && c != p.id && c != p.scenario })
	return p.id != nil && p.want.Layout == "" && len(steps) == 1 && !p.holdsWriteUps(steps[0])
}

// checkIDs finds ids under any name, if only one column gathers the rows. It refuses
// ids that were found by a weak name such as "user", and that scatter or merely
// number the rows, if another column gathers them.
func (p *planner) checkIDs() {
	ids, runs, rows := 0, 0, len(p.Table.Rows)
	isTalk := p.Table.Speaker != nil || p.find(p.want.Speaker) != nil || columns.Best(p.Table.Columns, columns.Speakers, nil) != nil
	if p.id != nil {
		if ids, runs, _ = spread(p.id); !columns.Is(p.id, columns.People+" id") || runs == ids && ids < rows {
			return
		}
	}
	var sure, possible []*grid.Column
	for _, c := range p.free(func(c *grid.Column) bool { return !p.holdsTimes(c) && !columns.Is(c, columns.Speakers) }) {
		values, together, filled := spread(c)
		isCode := strings.HasSuffix(c.Key, "id") || columns.Is(c, columns.IDs)
		hasDigits := strings.ContainsAny(p.content(c).first, "0123456789")
		switch {
		case values < 2 || 3*values > 2*rows || filled < rows && (together > values || c.Cell(0) == ""):
		case together == values && (isCode || hasDigits || p.id == nil) || isCode && (values > ids || ids == rows):
			sure = append(sure, c)
		case hasDigits && len(p.content(c).first) > 2 && !strings.ContainsAny(p.content(c).first, ".,") && (values > ids || ids == rows), p.id == nil && !isTalk:
			possible = append(possible, c)
		}
	}
	all := slices.Concat(sure, possible)
	if p.id != nil && ids == rows && isTalk { // It numbers the messages.
		delete(p.taken, p.id)
		p.id = nil
	}
	switch {
	case p.id != nil:
		if all = columns.Where(all, p.cutsAcross); len(all) > 0 {
			p.only(forIDs, append(all, p.id))
		}
	case p.want.OneOfMany || isTalk && len(all) == 0:
	case len(sure) == 1 && (len(all) == 1 || strings.HasSuffix(sure[0].Key, "id")):
		p.id = p.take(sure[0])
	default:
		p.ask(forIDs, fmt.Sprintf(`none of the columns %s is named as write-ups' ids are, such as "esd" or "case"`, quote(p.Table.Columns...)),
			append(grid.Names(all[:min(len(all), 2)]), columns.None)...)
	}
}

// cutsAcross reports whether any value of a column goes with several ids.
func (p *planner) cutsAcross(c *grid.Column) bool {
	ids := map[string]string{}
	for row, value := range c.Cells {
		if ids[value] = cmp.Or(ids[value], p.id.Cell(row)); ids[value] != p.id.Cell(row) {
			return true
		}
	}
	return false
}

// gather sorts the rows that have a step into write-ups.
func (p *planner) gather() {
	t := p.Table
	owners := t.Owners
	if t.Starts != nil && (p.id == nil || !slices.Contains(t.Columns, p.id) || !byRow(p.id)) {
		p.fromStarts()
	} else if owners = p.byID(); p.err != nil {
		return
	}
	// Rows are paired into steps only in a log with a lifecycle.
	if p.Text != nil && len(p.Text.Cells) > limit.Steps && p.free(byRow, p.isLifecycle) == nil {
		p.err = limit.TooMany(t.Rows[limit.Steps], "steps", limit.Steps)
		return
	}
	sizes, hasStep := make([]int, len(p.WriteUps)), func(row int) bool {
		return p.Text.Cell(row) != "" || p.Predicate.Cell(row) != "" || p.Participants.Cell(row) != ""
	}
	for _, owner := range owners {
		sizes[max(0, owner)]++
	}
	all := make([]int, len(owners))
	for i, size := range sizes {
		p.WriteUps[i].Rows, all = all[:0:size], all[size:]
	}
	for row, owner := range owners {
		if w := &p.WriteUps[max(0, owner)]; hasStep(row) {
			w.Rows = append(w.Rows, row)
		} else {
			p.Notes.Add(t.Rows[row], w.Scenario, "skipped a step without text")
		}
	}
	for _, w := range p.WriteUps {
		if len(w.Rows) == 0 && t.Starts != nil {
			p.Notes.Add(w.At, w.Scenario, "skipped a write-up without steps")
		}
	}
	p.dropEmpty()
	p.choosePosition()
	if t.Starts == nil {
		p.splitTrials()
		p.checkSpellings()
	}
	p.say(forIDs.flag, p.id, p.trial)
	p.say(forScenarios.flag, p.scenario)
}

func (p *planner) dropEmpty() {
	if p.WriteUps = slices.DeleteFunc(p.WriteUps, func(w WriteUp) bool { return len(w.Rows) == 0 }); len(p.WriteUps) == 0 {
		p.fail("there are no steps in it")
	}
}

// fromStarts makes the write-ups that a format, or a table's rows, tell apart.
func (p *planner) fromStarts() {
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
	var firstBlank message.Place
	last, repeats := -1, false
	for row, at := range t.Rows {
		id, scenario := p.id.Cell(row), p.scenario.Cell(row)
		switch goesOn := last >= 0 && (id == "" || id == p.WriteUps[last].ID) && (scenario == "" || scenario == p.WriteUps[last].Scenario); {
		case id == "" && p.id != nil:
			if p.Text.Cell(row) != "" || p.Text == nil {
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
		if p.Merged = firstBlank != (message.Place{}); p.Merged && (repeats || last < 0) {
			p.err = firstBlank.Errorf("the step has no id of a write-up in the column %s", quote(p.id))
			return nil
		}
		owners[row] = last
	}
	if p.Merged {
		p.Notes.Add(firstBlank, "", "took this and later rows without an id to go on from the row above")
	}
	if len(p.WriteUps) == 0 {
		p.fail("there are no steps in it")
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
	candidates := p.free(func(c *grid.Column) bool { return !columns.Is(c, columns.Speakers) })
	for _, c := range slices.Concat(columns.Where(candidates, p.namesTrials), candidates) {
		if !numbered && !p.namesTrials(c) && (!columns.Is(p.id, columns.People) || !p.comesInRuns(c)) {
			continue
		}
		switch trials := p.splitBy(c); {
		case len(trials) == len(p.WriteUps) || !lines.Most(trials, isWhole):
		case p.want.ESD != "" && !numbered:
			p.Notes.Add(p.Table.At, "", fmt.Sprintf("the column %s changes within a write-up: if it tells trials apart, give %s",
				quote(c), message.Flag(forIDs.flag, p.id.Name+","+c.Name)))
		case p.namesTrials(c) || numbered && !slices.ContainsFunc(trials, func(w WriteUp) bool { return !isWhole(w) }):
			p.WriteUps, p.trial = trials, c
			return
		case !numbered:
			p.ask(forIDs, fmt.Sprintf("the column %s changes within a person's rows, and may tell their trials apart", quote(c)), p.id.Name+","+c.Name, p.id.Name)
			return
		}
	}
	for i, w := range p.WriteUps {
		if row := p.restart(w); numbered && row > 0 {
			p.WriteUps[i].Err = p.Table.Rows[row].Errorf(`the positions of the write-up %s start again: if this is another trial, `+
				`give it an id of its own, or number the trials in a column "trial"`, message.Quote(w.ID))
		}
	}
}

// namesTrials reports whether a column's name says that it tells a person's write-ups apart.
func (p *planner) namesTrials(c *grid.Column) bool {
	isCounted := func(suffix string) bool { return columns.Among(strings.TrimSuffix(c.Key, suffix), columns.Trials) }
	return columns.Is(c, columns.Trials) || slices.ContainsFunc(strings.Fields("id index n no nr num number"), isCounted) ||
		c.Key == grid.Key(p.want.Group) && columns.Is(c, columns.Scenarios)
}

// comesInRuns is false if a value of a column comes back within a write-up.
func (p *planner) comesInRuns(c *grid.Column) bool {
	return !slices.ContainsFunc(p.WriteUps, func(w WriteUp) bool {
		own := grid.Column{}
		for _, row := range w.Rows {
			own.Cells = append(own.Cells, c.Cell(row))
		}
		values, runs, _ := spread(&own)
		return values < runs || values > 0 && own.Cells[0] == ""
	})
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
				message.Quote(w.ID), message.Quote(p.WriteUps[j].ID), p.WriteUps[j].At)
		}
		seen[key] = i
	}
}
