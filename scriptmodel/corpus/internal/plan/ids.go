package plan

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// usualIDs returns the columns with the best of the usual names. An empty column,
// such as the id of an anonymous survey, tells nobody apart.
func (p *planner) usualIDs() []*grid.Column {
	eligible := func(c *grid.Column) bool {
		return (c.Key == "esd" || !p.holdsWriteUps(c)) && (c.Parent == "" || c.LabelKey != "id") && len(c.Cells) > 0
	}
	if found := columns.Best(p.free(p.notKept), columns.IDs, eligible); found != nil {
		return found
	}
	return columns.Best(p.free(), columns.IDs, eligible)
}

// usualID returns the column that the user named for ids, or else the likeliest, or nil.
func (p *planner) usualID() *grid.Column {
	if person, _, _ := strings.Cut(p.want.ESD, ","); person != "" {
		return first(append(p.find(p.want.ESD), p.find(person)...))
	}
	return first(p.usualIDs())
}

// hasRowPerID reports whether there are ids, and no two rows share one within a scenario.
func (p *planner) hasRowPerID() bool {
	id, seen := p.usualID(), map[[2]string]bool{}
	scenario := first(append(p.find(p.want.Scenario), columns.Best(p.free(p.notKept), columns.Scenarios, nil)...))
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
	switch person, trial, two := strings.Cut(p.want.ESD, ","); {
	case two && p.find(p.want.ESD) == nil:
		p.id, p.trial = p.named(person), p.named(trial)
		delete(p.taken, p.trial) // It is carried along.
	case t.Starts != nil || t.ID != nil:
		p.id = p.choose(forIDs, []*grid.Column{t.ID})
	case wide:
		p.id = p.choose(forIDs, []*grid.Column{first(p.usualIDs())})
	default:
		p.id = p.choose(forIDs, p.usualIDs())
	}
	// A task or topic that each write-up has to itself describes it, and names no scenario.
	p.scenario = p.choose(forScenarios, columns.Best(p.free(p.notKept), columns.Scenarios, func(c *grid.Column) bool {
		values, _, rows := countValues(c.Cells)
		return (t.Starts == nil || !byRow(c)) && (!columns.Is(c, "task topic") || !wide || values < rows || rows <= 2)
	}))
	if t.Starts == nil && p.want.ESD == "" && !wide && (p.id == nil || columns.Is(p.id, columns.WeakIDs)) {
		p.checkIDs()
	}
}

// idCandidates returns the columns that could be ids under any name: those whose values
// each take one run of rows, and then codes such as "T-17" that come again.
func (p *planner) idCandidates() []*grid.Column {
	var runs, codes []*grid.Column
	for _, c := range p.free(func(c *grid.Column) bool {
		return !p.holdsTimes(c) && !columns.Is(c, columns.Speakers+" "+columns.WeakIDs)
	}) {
		values, together, filled := countValues(c.Cells)
		switch code := p.content(c).first; {
		case values < 2 || 3*values > 2*len(p.Table.Rows) || filled < len(p.Table.Rows) && (together > values || c.Cell(0) == ""):
		case together == values && (p.usualID() == nil && p.id == nil || strings.ContainsAny(code, "0123456789")):
			runs = append(runs, c)
		case strings.HasSuffix(c.Key, "id") || len(code) > 2 && strings.ContainsAny(code, "0123456789") && !strings.ContainsAny(code, ".,"):
			codes = append(codes, c)
		}
	}
	return append(runs, codes...)
}

// checkIDs looks at the values where no column is clearly named as ids. Without any such
// name, it takes the only candidate. With a vague one such as "user", it asks the user if
// that column's rows are scattered or all differ while another column groups them.
func (p *planner) checkIDs() {
	candidates, rows := p.idCandidates(), len(p.Table.Rows)
	isTalk := p.Table.Speaker != nil || p.find(p.want.Speaker) != nil || columns.Best(p.Table.Columns, columns.Speakers, nil) != nil
	if p.id != nil {
		ids, runs, _ := countValues(p.id.Cells)
		if ids < rows || !isTalk {
			candidates = grid.Where(candidates, func(c *grid.Column) bool {
				values, together, _ := countValues(c.Cells)
				return ids == rows || runs > ids && (together == values && values < runs || values > ids)
			})
			p.only(forIDs, append(candidates, p.id))
			return
		}
		delete(p.taken, p.id) // It numbers the messages.
	}
	isOnly := len(p.free(func(c *grid.Column) bool { return !p.holdsTimes(c) })) == 1
	switch p.id = nil; {
	case p.want.OneOfMany || isTalk && len(candidates) == 0:
	case len(candidates) == 1 && (isOnly || strings.HasSuffix(candidates[0].Key, "id") || columns.Is(candidates[0], "name title")):
		p.id = p.take(candidates[0])
	default:
		if len(candidates) == 0 {
			candidates = p.free(p.isAnswer)
		}
		p.ask(forIDs, "none of the columns "+quote(p.Table.Columns...)+` is named as write-ups' ids are, such as "esd" or "case"`,
			append(grid.Names(candidates[:min(2, len(candidates))]), columns.None)...)
	}
}
