package plan

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A source is where the steps may be: in one column, or in a box for each step.
type source struct {
	// Numbers is nil unless the columns' own numbers are the steps' positions.
	columns.Family
	// key names what holds a step's text, if the column has lists of objects.
	key string
}

func single(all []*grid.Column) (sources []source) {
	for _, c := range all {
		sources = append(sources, source{Family: columns.Family{Columns: []*grid.Column{c}}})
	}
	return sources
}

// name is what --text-column would call it.
func (s source) name() string {
	if s.Key != "" {
		return s.Key
	}
	if len(s.Columns) == 1 {
		return s.Columns[0].Name
	}
	var list strings.Builder
	_ = csv.NewWriter(&list).WriteAll([][]string{grid.Names(s.Columns)}) // A builder takes all.
	return strings.TrimSpace(list.String())
}

// chooseLayout finds the steps and the ids, and leaves a table with a row per step.
func (p *planner) chooseLayout() {
	t := p.Table
	if len(t.Rows) == 0 {
		p.fail("there are no steps in it")
		return
	}
	if p.reserve(); t.Starts != nil || t.Text != nil {
		p.chooseText(p.want.Text)
		p.chooseIDs(false)
		return
	}
	s := p.chooseSource()
	if p.err != nil {
		return
	}
	for _, c := range s.Columns {
		p.take(c)
	}
	wide := len(s.Columns) > 1 || len(s.Columns) == 1 && p.isWhole(s.Columns[0])
	p.checkCommas(s.Columns, wide)
	if p.chooseIDs(wide); wide {
		p.unfold(s)
		return
	}
	p.Shape, p.Text = "a step in each row", append(s.Columns, nil)[0]
	p.Flags = append(p.Flags, message.Flag("layout", columns.Long))
	p.say(forSteps.flag, p.Text)
}

// chooseText finds the steps among columns that have one in each row.
func (p *planner) chooseText(name string) {
	t := p.Table
	if parts := strings.Split(name, "+"); len(parts) > 1 && p.find(name) == nil || name == "" && t.Classifier != nil {
		p.Text = p.join(parts)
	} else if name != "" {
		p.Text = p.named(name)
	} else if p.Text = p.take(t.Text); p.Text != nil {
		return
	} else if p.Text = p.only(forSteps, columns.Best(p.free(byRow), columns.Texts+" | name title label value", func(c *grid.Column) bool {
		return p.holdsWords(c) || c.Key == "text"
	})); p.Text == nil && p.find("predicate") == nil {
		p.ask(forSteps, "no key of the steps' texts is among "+quote(p.free(byRow)...), grid.Names(p.free(byRow, p.holdsWords))...)
	}
	if t.Format != "" {
		p.say(forSteps.flag, p.Text)
	}
}

// join makes one column of several, as a classifier of XES does. Without names it
// takes the log's own, in which the standard lifecycle pairs rows and is no part of a name.
func (p *planner) join(names []string) *grid.Column {
	if names[0] == "" && len(names) == 1 {
		names = slices.DeleteFunc(slices.Clone(p.Table.Classifier), func(key string) bool { return slices.ContainsFunc(p.find(key), p.isLifecycle) })
	}
	parts := make([]*grid.Column, len(names))
	for i, name := range names {
		parts[i] = p.named(name)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	joined, shared := grid.NewColumn(strings.Join(names, "+"), "", ""), map[string]string{}
	for row := range p.Table.Rows {
		text := parts[0].Cell(row)
		for _, c := range parts[1:] {
			if c.Cell(row) != "" {
				text += "+" + c.Cell(row)
			}
		}
		shared[text] = cmp.Or(shared[text], text)
		joined.Cells = append(joined.Cells, shared[text])
	}
	return joined
}

// chooseSource returns no column for a table that has only parses.
func (p *planner) chooseSource() source {
	pool, name := p.free(p.notKept), p.want.Text
	parts := columns.Where(pool, func(c *grid.Column) bool { return name != "" && grid.Key(c.Parent) == grid.Key(name) })
	// Mechanical Turk's other columns describe the task.
	answers := columns.Where(pool, func(c *grid.Column) bool { return strings.HasPrefix(c.Name, "Answer.") })
	switch s, ok := p.namedSource(name); {
	case ok || p.err != nil:
		return s
	case len(parts) > 0:
		pool = parts
	case name != "":
		p.named(name) // It fails, and says which columns there are.
	case len(answers) > 0:
		pool = answers
	}
	found := p.byName(pool)
	if len(found) == 0 && p.find("predicate") != nil {
		return source{}
	}
	if len(found) == 0 {
		found = p.byShape(pool)
	}
	if len(found) == 0 { // A column of codes, or of one text, may still be the steps.
		found = single(columns.Best(pool, columns.Texts, func(c *grid.Column) bool { return c.Key != "step" || !p.holdsNumbers(c) }))
	}
	switch {
	case len(found) == 0:
		p.askForSteps(pool)
	case !slices.ContainsFunc(found, func(s source) bool { return len(s.Columns) > 1 }):
		var all []*grid.Column
		for _, s := range found {
			all = append(all, s.Columns[0])
		}
		p.only(forSteps, all)
	case len(found) > 1:
		var places, names []string
		for _, s := range found[:min(len(found), 6)] {
			places, names = append(places, []string{"the column ", "the columns from "}[min(1, len(s.Columns)-1)]+quote(s.Columns[0])), append(names, s.name())
		}
		p.ask(forSteps, "the steps could be in "+strings.Join(places, " or "), names...)
	}
	return append(found, source{})[0]
}

// namedSource finds a family, a column, a list of columns, or a path into a column of lists.
func (p *planner) namedSource(name string) (source, bool) {
	if name == "" {
		return source{}, false
	}
	for _, f := range columns.Families(p.free()) {
		if f.IsCalled(name) && p.want.Layout != columns.Long {
			return p.boxes(f), true
		}
	}
	var s source
	names, _ := csv.NewReader(strings.NewReader(name)).Read()
	switch {
	case p.find(name) != nil:
		names = []string{name}
	case !slices.ContainsFunc(strings.Split(name, "+"), func(part string) bool { return p.find(part) == nil }):
		return single([]*grid.Column{p.join(strings.Split(name, "+"))})[0], true
	case len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return p.find(name) == nil }):
		lists := p.free(p.holdsLists)
		for _, c := range lists {
			if key, ok := strings.CutPrefix(name, c.Name+"."); ok {
				return source{columns.Family{Columns: []*grid.Column{c}}, key}, true
			}
		}
		lists = columns.Where(lists, func(c *grid.Column) bool { return p.isList(c) || p.holdsChats(c) })
		isParent := slices.ContainsFunc(p.Table.Columns, func(c *grid.Column) bool { return grid.Key(c.Parent) == grid.Key(name) })
		return source{columns.Family{Columns: lists}, name}, len(lists) == 1 && !isParent
	}
	for _, name := range names {
		s.Columns = append(s.Columns, p.named(name))
	}
	return s, true
}

// boxes returns a family with the columns that belong before its first number.
func (p *planner) boxes(f columns.Family) source {
	// Microsoft Forms and pandas leave the first of like names without a number.
	first := p.free(func(c *grid.Column) bool {
		return c.Key == f.Key && !slices.Contains(f.Columns, c) && !p.holdsSeveralSteps(c)
	})
	// And a form may word its first question apart: "What do you do first?"
	if i := slices.Index(p.Table.Columns, append(first, f.Columns...)[0]) - 1; i >= 0 {
		first = append(p.free(func(c *grid.Column) bool {
			return c == p.Table.Columns[i] && strings.HasSuffix(c.Key, "first") && p.isAnswer(c)
		}), first...)
	}
	const mostBoxes = 1 << 20 // The "last step" has a higher number.
	if f.Columns = append(first, f.Columns...); len(first) > 0 || f.Numbers[0] != 1 || f.Numbers[len(f.Numbers)-1] > mostBoxes {
		f.Numbers = nil
	}
	return source{Family: f}
}

// isList is true for a column that has both the name and the look of a list of steps.
func (p *planner) isList(c *grid.Column) bool {
	return columns.Is(c, columns.Lists) && p.holdsSeveralSteps(c) && (p.isAnswer(c) || p.holdsLists(c)) || columns.Is(c, "step text") && p.holdsLists(c)
}

// byName returns the columns whose names say that they hold steps.
func (p *planner) byName(pool []*grid.Column) (found []source) {
	if chats := columns.Where(pool, p.holdsChats); len(chats) > 0 && columns.Best(pool, "steps", p.isList) == nil {
		return single(chats)
	}
	one := columns.Best(pool, "steps | "+columns.Lists+" step text", p.isList)
	if one == nil {
		one = columns.Best(pool, columns.Texts, func(c *grid.Column) bool {
			return (p.isAnswer(c) || columns.Is(c, "text") && p.content(c).varies) && (p.want.Layout != columns.Wide || p.holdsWriteUps(c))
		})
	}
	for _, f := range p.stepFamilies(pool) {
		found = append(found, p.boxes(f))
		one = slices.DeleteFunc(one, func(c *grid.Column) bool {
			return p.want.Layout == columns.Wide || slices.Contains(found[len(found)-1].Columns, c)
		})
	}
	// A line for each person, such as a title, is no likelier than a column of whole lists.
	if len(one) == 1 && !p.holdsSeveralSteps(one[0]) && !columns.Is(one[0], "text") && p.hasRowPerID() {
		one = append(one, columns.Where(pool, func(c *grid.Column) bool { return p.isAnswer(c) && p.holdsSeveralSteps(c) && !p.holdsLists(c) })...)
	}
	return append(single(one), found...)
}

// stepFamilies returns the families whose names say that they hold steps: those with
// words, if any have them.
func (p *planner) stepFamilies(pool []*grid.Column) []columns.Family {
	if p.want.Layout == columns.Long {
		return nil
	}
	named := columns.Families(pool)
	called := slices.DeleteFunc(slices.Clone(named), func(f columns.Family) bool {
		return !f.SaysStep() || !(columns.Family{Key: f.Key}).SaysStep() && !p.isOpen(f)
	})
	// One question's boxes stay together, even if some do not say "step".
	loose := slices.DeleteFunc(columns.StepFamilies(pool), func(f columns.Family) bool {
		return !p.isOpen(f) || f.Columns[0].Parent != "" && slices.ContainsFunc(named, f.IsPartOf)
	})
	for i := range loose {
		loose[i].Key = "" // It is named by listing its columns.
	}
	for i, f := range called {
		if wider := slices.IndexFunc(loose, f.IsPartOf); wider >= 0 {
			called[i] = loose[wider]
		}
	}
	if slices.ContainsFunc(called, p.hasWords) {
		return slices.DeleteFunc(called, func(f columns.Family) bool { return !p.hasWords(f) })
	}
	if len(loose) > 0 {
		return loose
	}
	return called
}

// byShape returns what looks like steps: numbered columns of like answers, columns of
// whole write-ups, or the only column with words.
func (p *planner) byShape(pool []*grid.Column) (found []source) {
	var boxed, questions []*grid.Column
	for _, f := range columns.Families(pool) {
		if p.want.Layout == columns.Long || !p.hasWords(f) {
			continue
		}
		if p.areAlike(f.Columns) {
			found, boxed = append(found, p.boxes(f)), append(boxed, f.Columns...)
		} else {
			questions = append(questions, f.Columns...)
		}
	}
	if len(found) == 1 && p.want.Layout == "" && p.isTransposed(found[0]) {
		p.fail("each of the columns %s looks like a write-up: transpose the table or, if each row is one, give --layout wide (Input.Layout)", quote(boxed...))
	}
	words := columns.Where(pool, func(c *grid.Column) bool {
		return p.isAnswer(c) && (p.holdsWriteUps(c) || !columns.Is(c, columns.IDs+" "+columns.Speakers+" "+personal))
	})
	// Boxes whose names say nothing are no likelier than any other open question.
	found = append(found, single(columns.Where(words, func(c *grid.Column) bool {
		return !slices.Contains(boxed, c) && (p.holdsWriteUps(c) && !p.isHeadless(c) || len(boxed) > 0 && slices.Contains(questions, c) && p.holdsPhrases(c))
	}))...)
	switch {
	case p.want.Layout == columns.Wide && len(boxed) == 0 && !slices.ContainsFunc(words, p.holdsSeveralSteps) && len(words) > 0:
		if words = p.wordColumns(pool); len(words) > 1 && p.isHeadless(words...) {
			p.fail("the first row looks like a write-up: put a header above it, such as step 1, step 2")
		}
		return []source{{Family: columns.Family{Columns: words}}}
	case len(found) == 0 && len(words) == 1 && len(questions) == 0 && p.usualID() != nil:
		return single(words)
	}
	return found
}

// personal names columns of words that are no steps.
const personal = "email emailaddress username name"

// wordColumns leaves out numbers, times, and who wrote the row.
func (p *planner) wordColumns(pool []*grid.Column) []*grid.Column {
	return columns.Where(pool, func(c *grid.Column) bool {
		return (p.holdsWords(c) || p.content(c).filled == 0) && !columns.Is(c, columns.IDs+" "+columns.Scenarios+" "+personal)
	})
}

// askForSteps offers the columns with words, those with phrases first, and all of them as boxes.
func (p *planner) askForSteps(pool []*grid.Column) {
	words := columns.Where(p.wordColumns(pool), p.isAnswer)
	names := grid.Names(append(columns.Where(words, p.holdsPhrases), columns.Where(words, func(c *grid.Column) bool { return !p.holdsPhrases(c) })...))
	if all := (source{Family: columns.Family{Columns: columns.Where(words, p.holdsPhrases)}}); len(all.Columns) > 1 && p.hasRowPerID() {
		names = slices.Insert(names, 0, all.name())
	}
	why := fmt.Sprintf(`none of the columns %s is named as steps are, such as "text" or "step 1"`, quote(p.Table.Columns...))
	switch {
	case slices.ContainsFunc(p.Table.Columns, func(c *grid.Column) bool { return columns.IsNumber(c.Name) }):
		p.fail("%s, and they look like data: put a header above them", why)
	case columns.Best(pool, "step", p.holdsNumbers) != nil:
		why += " (transpose a table with a column per write-up)"
	}
	p.ask(forSteps, why, names...)
}

// areAlike tells the boxes of one question from questions that are merely
// numbered, among which one asks for an age, or for a whole write-up.
func (p *planner) areAlike(all []*grid.Column) bool {
	lengths, fullest := map[int]bool{}, 0
	for row := range p.Table.Rows[:min(len(p.Table.Rows), sampled)] {
		lengths[slices.IndexFunc(all, func(c *grid.Column) bool { return c.Cell(row) == "" })] = true
	}
	for _, c := range all {
		fullest = max(fullest, p.content(c).filled)
	}
	// A few cells say little. And in rows of many lengths, steps may be long or short.
	const fewLengths, fewColumns = 2, 3
	ragged := len(lengths) > fewLengths && len(all) > fewColumns
	all = columns.Where(all, func(c *grid.Column) bool {
		return p.content(c).filled > 0 && (!ragged || 2*p.content(c).filled >= fullest)
	})
	return !slices.ContainsFunc(all, func(c *grid.Column) bool {
		return !p.hasWords(columns.Family{Columns: []*grid.Column{c}}) || p.holdsSeveralSteps(c) || !ragged && !p.holdsPhrases(c) && slices.ContainsFunc(all, p.holdsWriteUps)
	})
}

// isTransposed is true for columns that are named after people, or that are filled
// from the top without a gap, while rows have gaps.
func (p *planner) isTransposed(s source) bool {
	longer := 0
	for i, c := range s.Columns {
		if slices.Contains(c.Cells, "") {
			return columns.Among(s.Key, columns.People)
		}
		if i > 0 {
			longer = max(longer, len(c.Cells)-len(s.Columns[i-1].Cells))
		}
	}
	return columns.Among(s.Key, columns.People) || longer > 1 || longer == 1 && len(s.Columns[0].Cells) < len(p.Table.Rows)
}

// isHeadless reports whether names read like the cells below them, in a table without ids.
func (p *planner) isHeadless(all ...*grid.Column) bool {
	var c content
	for _, column := range all {
		c.add(column.Name)
	}
	isAsked := strings.ContainsAny(all[0].Name, "?:") || p.want.ESD != "" || p.usualID() != nil || p.find("timestamp") != nil
	return !isAsked && (c.lists+c.boxes+c.prose > 0 || len(all) > 1 && c.most(c.phrases) && slices.ContainsFunc(all[0].Cells, func(cell string) bool {
		return strings.EqualFold(strings.Fields(cell + " -")[0], strings.Fields(all[0].Name)[0])
	}))
}

// isWhole reports whether a cell of a column is a write-up, and not a step.
func (p *planner) isWhole(c *grid.Column) bool {
	w := p.want
	labelled := slices.ContainsFunc([]string{w.Seed, w.Gold, w.Mentions, w.Position, w.Speaker, "predicate", "position"}, func(name string) bool {
		return slices.ContainsFunc(p.find(name), func(c *grid.Column) bool { return !p.holdsLists(c) })
	})
	switch id := p.usualID(); {
	case p.holdsLists(c) && (!labelled || !columns.Is(c, "text")):
		return true
	case w.Layout != "" || labelled:
		return w.Layout == columns.Wide
	case columns.Best(p.free(), columns.Speakers, func(s *grid.Column) bool { return s.Key != "role" || slices.ContainsFunc(s.Cells, chat.IsAssistant) }) != nil &&
		!p.hasRowPerID():
		return false
	case id == nil:
		return p.holdsSeveralSteps(c) || p.holdsWriteUps(c) && (!w.OneOfMany || p.content(c).filled == 1)
	default:
		// Under so many rows for each id, a repeated id is a slip or a second answer.
		const fewRows = 1.5
		ids, _, _ := spread(id)
		_, _, rows := spread(c)
		tasks := columns.Best(p.free(), columns.Scenarios+" "+columns.Trials, nil) != nil || w.Scenario != "" || strings.Contains(w.ESD, ",")
		return p.hasRowPerID() || p.holdsWriteUps(c) && float64(rows) < fewRows*float64(ids) || p.holdsSeveralSteps(c) && (tasks || strings.Contains(p.content(c).first, "\n"))
	}
}
