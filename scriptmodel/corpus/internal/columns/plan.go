package columns

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Plan says what a table's columns are for.
type Plan struct {
	*Table
	// Trial is a second column of ids, if the user named two.
	ESD, Trial, Scenario int
	// Text holds a step in each row or, if Whole is set, a write-up.
	Text  int
	Whole bool
	// Steps are the columns of a row per write-up, at their Positions.
	Steps, Positions []int
	// Guessed is set if nothing in the names of Text or Steps says "step".
	Guessed bool

	// These belong to a row per step.
	Position, Predicate, Participants, Sentence, Seed, Gold, Mentions int
}

func (t *Table) newPlan() *Plan {
	return &Plan{Table: t, ESD: Absent, Trial: Absent, Scenario: Absent, Text: Absent, Position: Absent,
		Predicate: Absent, Participants: Absent, Sentence: Absent, Seed: Absent, Gold: Absent, Mentions: Absent}
}

// Plan chooses the columns of a table whose rows are steps or write-ups.
func (t *Table) Plan(want Want) (*Plan, error) {
	p := t.newPlan()
	if p.expand(); t.err != nil {
		return nil, t.err
	}
	defer t.setAside(want.Keep...)()
	defer t.setAside(want.Time)()
	if person, trial, ok := strings.Cut(want.ESD, ","); ok && !t.Has(want.ESD) {
		want.ESD, p.Trial = person, t.Named(trial)
		if p.Trial != Absent {
			defer t.Release(p.Trial) // It is carried along.
		}
	}
	p.ESD, p.Scenario = t.Named(want.ESD), t.Named(want.Scenario)
	restore := t.setAside(want.Position, want.Seed, want.Gold, want.Mentions)
	p.chooseText(want)
	p.chooseIDs()
	restore()
	if p.Text != Absent {
		p.Whole = p.isWhole(want)
	}
	if p.Steps == nil && !p.Whole {
		p.chooseStepColumns(want)
		if p.ESD == Absent && !want.OneOfMany {
			p.missing(esdRole(), `"esd"`)
		}
	}
	return p, t.err
}

// PlanWriteUps chooses the ids and scenarios of write-ups whose steps are elsewhere.
func (t *Table) PlanWriteUps(want Want) (*Plan, error) {
	p := t.newPlan()
	defer t.setAside(want.Keep...)()
	p.ESD, p.Scenario = t.Named(want.ESD), t.Named(want.Scenario)
	p.chooseIDs()
	return p, t.err
}

// PlanSteps chooses the columns of steps whose write-ups are known.
func (t *Table) PlanSteps(want Want) (*Plan, error) {
	p := t.newPlan()
	if p.expand(); t.err != nil {
		return nil, t.err
	}
	defer t.setAside(want.Keep...)()
	defer t.setAside(want.Time)()
	restore := t.setAside(want.Position, want.Seed, want.Gold, want.Mentions)
	r := textRole()
	r.usual += " | name title label value content"
	if p.Text = t.Named(want.Text); p.Text == Absent {
		p.Text = t.usual(t.one(t.best(r, func(i int) bool { return t.holdsWords(i) || t.Is(i, "text") }), r), r)
	}
	restore()
	p.chooseStepColumns(want)
	return p, t.err
}

// setAside keeps the columns that the user named from being taken by their usual
// names, until the result is called.
func (t *Table) setAside(names ...string) (restore func()) {
	var aside []int
	for _, name := range names {
		aside = append(aside, t.find(name)...)
	}
	t.take(aside...)
	return func() {
		for _, column := range aside {
			t.Release(column)
		}
	}
}

func (p *Plan) chooseIDs() {
	if p.ESD == Absent {
		// An empty column, such as the id of an anonymous survey, tells nobody apart.
		p.ESD = p.one(p.best(esdRole(), func(i int) bool {
			c := p.Columns[i]
			return (p.Is(i, "esd") || !p.HoldsWriteUps(i)) && (c.parent == "" || c.labelKey != "id") &&
				(len(p.Rows) == 0 || slices.ContainsFunc(p.Rows, func(r grid.Row) bool { return r.Cell(i) != "" }))
		}), esdRole())
	}
	p.Scenario = p.usual(p.Scenario, scenarioRole())
}

func (p *Plan) chooseStepColumns(want Want) {
	p.Seed, p.Gold, p.Mentions = p.Named(want.Seed), p.Named(want.Gold), p.Named(want.Mentions)
	p.Position = p.usual(p.Named(want.Position), positionRole())
	if p.Predicate = p.usual(Absent, role{"predicates", "a rename", "predicate"}); p.Predicate != Absent {
		p.Participants = p.usual(Absent, role{"participants", "a rename", "participants"})
		r := role{"sentence numbers", "a rename", "sentence"}
		p.Sentence = p.one(p.best(r, p.HoldsNumbers), r)
	}
	switch {
	case p.Text == Absent && p.Predicate == Absent:
		p.missing(textRole(), `"text" (for a row per ESD, number the columns or give --layout wide)`)
	case p.Is(p.Text, "step") && p.HoldsNumbers(p.Text):
		p.missing(textRole(), `"text" ("step" holds numbers; transpose a table with a column per ESD)`)
	}
}

func (p *Plan) missing(r role, usual string) {
	p.fail("no column of %s among %s: the header needs one called %s, or name it with %s", r.what, p.quoteAll(), usual, r.option)
}

// isWhole reports whether a cell of Text is a write-up, and not a step.
func (p *Plan) isWhole(want Want) bool {
	labelled := slices.ContainsFunc([]string{want.Seed, want.Gold, want.Mentions, want.Position, "predicate", "position"}, p.Has)
	switch {
	case p.HoldsLists(p.Text) && (!labelled || !p.Is(p.Text, "text")):
		return true
	case want.Long || labelled && !want.Wide:
		return false
	case want.Wide:
		return true
	}
	c := p.content(p.Text)
	rows, ids := 0, map[[2]string]bool{}
	for _, r := range p.Rows {
		if r.Cell(p.Text) == "" {
			continue
		}
		if rows++; r.Cell(p.ESD) != "" {
			ids[[2]string{strings.ToLower(r.Cell(p.Scenario)), strings.ToLower(strings.TrimRight(r.Cell(p.ESD), "."))}] = true
		}
	}
	if p.ESD == Absent {
		return c.most(c.boxes) || p.HoldsWriteUps(p.Text) && (!want.OneOfMany || rows == 1) || rows == 1 && c.boxes == 1
	}
	// Under so many rows for each id, a repeated id is a slip or a second answer.
	const fewRows = 1.5
	// Where ids repeat, the steps run along whichever is longer: an id's rows, or a cell's lines.
	return rows == len(ids) && rows > 0 || c.most(c.boxes) && c.items*len(ids) > rows*c.filled ||
		p.HoldsWriteUps(p.Text) && (float64(rows) < fewRows*float64(len(ids)) || len(p.Free(func(i int) bool { return p.NamesTrials(i, "") })) > 0 && c.items*len(ids)*2 > rows*c.filled)
}
