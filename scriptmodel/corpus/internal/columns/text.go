package columns

import (
	"slices"
	"strings"
)

// chooseText finds the steps: one column for Text, or several for Steps.
func (p *Plan) chooseText(want Want) {
	eligible := anyColumn
	name := want.Text
	isPart := func(i int) bool { return Key(p.Columns[i].parent) == Key(name) }
	isAnswer := func(i int) bool { return strings.HasPrefix(p.Columns[i].Name, "Answer.") }
	switch {
	case name == "" && len(p.Free(p.holdsChats)) == 1:
		p.Text = p.one(p.Free(p.holdsChats), textRole())
		return
	case name == "" && len(p.Free(isAnswer)) > 0: // Mechanical Turk's other columns describe the task.
		eligible = isAnswer
		for _, i := range p.Free(isAnswer) {
			if c := p.Columns[i]; c.label == "" {
				p.Columns[i] = newColumn(c.Name, strings.TrimPrefix(c.Name, "Answer."), "Answer")
			}
		}
	case name == "":
	case p.takeNamed(want):
		return
	case len(p.Free(isPart)) > 0:
		eligible = isPart
	case len(p.Free(p.HoldsLists)) == 0 || len(p.Free(p.isList)) != 1:
		p.Named(name) // It fails, and says which columns there are.
		return
	} // Or else the name is that of a key inside the one list of steps.
	if !p.takeUsual(want, eligible) && !p.Has("predicate") && !p.guess(want, eligible) {
		// A column of codes, or of one text, may still be the steps.
		p.Text = p.one(p.best(textRole(), eligible), textRole())
		if p.Text == Absent && len(p.Free(func(i int) bool { return p.Is(i, cases) })) > 0 { // A log's task is an activity.
			p.Text = p.usual(Absent, role{textRole().what, textRole().option, "task taskname"})
		}
		p.explainNumbers()
	}
}

// takeNamed takes a family, a column, or columns with commas between their names.
func (p *Plan) takeNamed(want Want) bool {
	for _, f := range p.families() {
		if f.isCalled(want.Text) && !want.Long {
			p.takeFamily(f)
			return true
		}
	}
	if p.Has(want.Text) {
		p.Text = p.Named(want.Text)
		return true
	}
	names := strings.Split(want.Text, ",")
	if slices.ContainsFunc(names, func(name string) bool { return !p.Has(name) }) {
		return false
	}
	columns := make([]int, len(names))
	for i, name := range names {
		if columns[i] = p.Named(name); columns[i] == Absent {
			return true
		}
	}
	p.takeSteps(columns)
	return true
}

// isList is true for a column that has both the name and the look of a list of steps.
func (p *Plan) isList(column int) bool {
	return p.Is(column, lists) && p.holdsSeveralSteps(column) && (p.isAnswer(column) || p.HoldsLists(column)) ||
		p.Is(column, "step text") && p.HoldsLists(column)
}

// takeUsual takes the columns whose names say that they hold steps.
func (p *Plan) takeUsual(want Want, eligible func(int) bool) bool {
	single := p.Free(func(i int) bool { return eligible(i) && p.isList(i) })
	if i := slices.IndexFunc(single, func(i int) bool { return p.Is(i, "steps") }); i >= 0 {
		single = single[i : i+1]
	}
	if len(single) == 0 {
		single = p.best(textRole(), func(i int) bool {
			return eligible(i) && (p.isAnswer(i) || p.Is(i, "text") && p.content(i).varies) && (!want.Wide || p.HoldsWriteUps(i))
		})
	}
	families := slices.DeleteFunc(p.calledSteps(), func(f family) bool { return want.Long || !eligible(f.columns[0]) })
	if len(families) == 1 { // Its first column may lack a number.
		single = slices.DeleteFunc(single, func(i int) bool { return p.Columns[i].key == families[0].key && !p.holdsSeveralSteps(i) })
	}
	switch {
	case len(families) > 1:
		p.ambiguous(families, nil)
	case len(families) == 1 && len(single) > 0 && !want.Wide:
		p.fail("the steps could be in the column %s or in the columns %s: choose with --layout long or wide (Input.Layout), or with %s",
			p.Quote(single[0]), p.Quote(families[0].columns...), textRole().option)
	case len(families) == 1:
		p.takeFamily(families[0])
	case len(single) == 0:
		return false
	case !p.HoldsWriteUps(single[0]) && p.isOutdone(single[0], eligible):
	default:
		p.Text = p.one(single, textRole())
	}
	return true
}

// calledSteps returns the families whose names say that they hold steps: those with
// words, if any have them.
func (p *Plan) calledSteps() []family {
	named := p.families()
	called := slices.DeleteFunc(slices.Clone(named), func(f family) bool { return !f.isCalled("") || !among(f.key, numbered) && !p.isOpen(f) })
	loose := slices.DeleteFunc(p.stepFamilies(), func(f family) bool {
		// One question's boxes stay together, even if some do not say "step".
		return !p.isOpen(f) || p.Columns[f.columns[0]].parent != "" && slices.ContainsFunc(named, f.isPartOf)
	})
	for i, f := range called {
		if wider := slices.IndexFunc(loose, f.isPartOf); wider >= 0 {
			called[i] = loose[wider]
		}
	}
	switch {
	case slices.ContainsFunc(called, p.hasWords):
		return slices.DeleteFunc(called, func(f family) bool { return !p.hasWords(f) })
	case len(loose) > 0:
		return loose
	}
	return called
}

// isOpen is false for a few answers that come again and again, as ratings of steps do.
func (p *Plan) isOpen(f family) bool {
	const mostChoices, usesPerChoice = 7, 3
	answers, cells := map[string]bool{}, 0
	for _, r := range p.Rows[:min(len(p.Rows), sampled)] {
		for _, column := range f.columns {
			if cell := r.Cell(column); cell != "" {
				answers[cell], cells = true, cells+1
			}
		}
	}
	return p.hasWords(f) && (len(answers) > mostChoices || cells < usesPerChoice*len(answers))
}

// isOutdone refuses a column with a usual name and a line for each person, such
// as a title, if another column has whole lists.
func (p *Plan) isOutdone(column int, eligible func(int) bool) bool {
	rivals := p.Free(func(i int) bool { return eligible(i) && p.isAnswer(i) && p.holdsSeveralSteps(i) && !p.HoldsLists(i) })
	ids := append(p.best(esdRole(), eligible), p.ESD)[0]
	if values, _ := p.Spread(ids); len(rivals) == 0 || ids == Absent || values < len(p.Rows) || p.Is(column, "text") {
		return false
	}
	p.ambiguous(nil, append([]int{column}, rivals...))
	return true
}

// hasWords is false for numbers, and for the yes or no of "Is there another step?"
func (p *Plan) hasWords(f family) bool {
	return slices.ContainsFunc(f.columns, func(i int) bool { return p.holdsWords(i) && !p.content(i).most(p.content(i).choices) })
}

func (p *Plan) ambiguous(families []family, single []int) {
	var places []string
	for _, f := range families {
		places = append(places, "the columns from "+p.Quote(f.columns[0]))
	}
	for _, column := range single {
		places = append(places, "the column "+p.Quote(column))
	}
	const most = 6
	p.fail("the steps could be in %s: name the column, or the common part of the columns' names, with %s",
		strings.Join(places[:min(most, len(places))], " or "), textRole().option)
}

func (p *Plan) explainNumbers() {
	if p.Text == Absent && len(p.families()) > 0 && len(p.Rows) > 0 && !slices.ContainsFunc(p.families(), p.hasWords) {
		p.missing(textRole(), `"text" (the numbered columns hold numbers)`)
	}
}
