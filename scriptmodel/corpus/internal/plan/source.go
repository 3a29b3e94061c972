package plan

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// A source is where the steps may be: in one column, or in a box for each step.
type source struct {
	// Numbers is nil unless the columns' own numbers are the steps' positions.
	columns.Family
	// key names what holds a step's text, if the column has lists of objects.
	key string
}

func sourceOf(all ...*grid.Column) source { return source{Family: columns.Family{Columns: all}} }

func each(all []*grid.Column) (sources []source) {
	for _, c := range all {
		sources = append(sources, sourceOf(c))
	}
	return sources
}

// name is what --text-column would call it.
func (s source) name() string {
	if s.Key != "" || len(s.Columns) == 1 {
		return cmp.Or(s.Key, s.Columns[0].Name)
	}
	var list strings.Builder
	_ = csv.NewWriter(&list).WriteAll([][]string{grid.Names(s.Columns)}) // A builder takes all.
	return strings.TrimSpace(list.String())
}

// chooseSource returns no column for a table that has only parses.
func (p *planner) chooseSource() source {
	pool, name := p.free(p.notKept), p.want.Text
	// A name may be that of a question or an object. And Mechanical Turk's other columns describe the task.
	parts := grid.Where(pool, func(c *grid.Column) bool {
		return name != "" && grid.Key(c.Parent) == grid.Key(name) || name == "" && strings.HasPrefix(c.Name, "Answer.")
	})
	if s, ok := p.namedSource(name, len(parts) > 0); ok {
		return s
	}
	if len(parts) > 0 {
		pool = parts
	}
	found := p.byName(pool)
	if len(found) == 0 && p.find("predicate") == nil {
		if grid.All(p.Table.Columns, looksLikeData) {
			p.fail("the first row looks like data: put a header above it, such as step 1, step 2")
		}
		if found = p.byShape(pool); len(found) == 0 {
			p.askForSteps(pool)
		}
	}
	if len(found) > 1 {
		var firsts []*grid.Column
		var names []string
		for _, s := range found {
			firsts, names = append(firsts, s.Columns[0]), append(names, s.name())
		}
		p.ask(forSteps, "the steps could be in, or start at, any of the columns "+quote(firsts...), names...)
	}
	return append(found, source{})[0]
}

// namedSource finds a family, a column, a list of columns, or a key in a column of lists.
func (p *planner) namedSource(name string, isParent bool) (s source, ok bool) {
	for _, f := range columns.Families(p.free()) {
		if f.IsCalled(name) && p.want.Layout != columns.Long {
			return p.boxes(f), true
		}
	}
	if name == "" || isParent && p.find(name) == nil {
		return s, false
	}
	names, _ := csv.NewReader(strings.NewReader(name)).Read()
	lists := p.free(p.holdsLists)
	path := slices.IndexFunc(lists, func(c *grid.Column) bool { return strings.HasPrefix(name, c.Name+".") })
	switch usual := grid.Where(lists, p.isList); {
	case p.find(name) != nil || len(names) == 0:
		names = []string{name}
	case path >= 0:
		return source{sourceOf(lists[path]).Family, name[len(lists[path].Name)+1:]}, true
	case len(usual) == 1 && len(names) == 1:
		return source{sourceOf(usual[0]).Family, name}, true
	}
	for _, name := range names {
		s.Columns = append(s.Columns, p.joined(name))
	}
	return s, true
}

// boxes returns the columns of a form with a box for each step. Microsoft Forms and
// pandas leave the first without a number: Step, Step2, Step3.
func (p *planner) boxes(f columns.Family) source {
	bare := p.free(func(c *grid.Column) bool {
		return c.Key == f.Key && !slices.Contains(f.Columns, c) && !p.holdsSeveralSteps(c)
	})
	if f.Columns = append(bare, f.Columns...); len(bare) > 0 || f.Numbers[0] != 1 || slices.Contains(f.Numbers, columns.Last) {
		f.Numbers = nil
	}
	return source{Family: f}
}

// isList is true for chats, and for a column with both the name and the look of a list of steps.
func (p *planner) isList(c *grid.Column) bool {
	return p.holdsChats(c) || columns.Is(c, columns.Lists) && p.holdsSeveralSteps(c) && (p.isAnswer(c) || p.holdsLists(c)) ||
		columns.Is(c, "step text") && p.holdsLists(c)
}

// byName returns the columns whose names say that they hold steps.
func (p *planner) byName(pool []*grid.Column) (found []source) {
	one := columns.Best(pool, "steps | messages", p.isList)
	if one == nil {
		one = grid.Where(pool, p.isList)
	}
	if one == nil {
		one = columns.Best(pool, columns.Texts, func(c *grid.Column) bool {
			return (p.isAnswer(c) || columns.Is(c, "text") && p.content(c).varies) && (p.want.Layout != columns.Wide || p.holdsWriteUps(c))
		})
	}
	for _, f := range columns.Families(pool) {
		if f.SaysStep() && p.want.Layout != columns.Long && (f.LabelKey == "" && !p.holdsNumbers(f.Columns[0]) || p.isOpenEnded(f)) {
			found = append(found, p.withOtherStepColumns(p.boxes(f), pool)...)
			one = slices.DeleteFunc(one, func(c *grid.Column) bool { return p.want.Layout == columns.Wide || c.Key == f.Key })
		}
	}
	// With a row per person, "description" may be a title, so a column of whole lists is a candidate too.
	if len(one) == 1 && !p.holdsSeveralSteps(one[0]) && !columns.Is(one[0], "text") && p.hasRowPerID() {
		one = append(one, grid.Where(pool, func(c *grid.Column) bool { return p.isAnswer(c) && p.holdsSeveralSteps(c) && !p.holdsLists(c) })...)
	}
	return append(each(one), found...)
}

// withOtherStepColumns returns boxes and, if other columns are named like steps too, the reading with those.
func (p *planner) withOtherStepColumns(s source, pool []*grid.Column) []source {
	all := grid.Where(pool, func(c *grid.Column) bool {
		return slices.Contains(s.Columns, c) || p.holdsWords(c) && (columns.StepNumber(c) != "" || strings.HasSuffix(c.Key, "first") && !columns.NameHas(c, "name"))
	})
	if len(all) > len(s.Columns) {
		return []source{sourceOf(all...), s}
	}
	return []source{s}
}

// byShape returns what looks like steps: numbered columns of like answers, columns of
// whole write-ups, or the only column with words.
func (p *planner) byShape(pool []*grid.Column) (found []source) {
	words := p.wordColumns(pool)
	// Whatever else their names say, words under "step 1" and then "step 2" are boxes.
	if numbered := grid.Where(words, func(c *grid.Column) bool { return columns.StepNumber(c) != "" }); len(numbered) > 1 &&
		columns.StepNumber(numbered[0]) == "1" && columns.StepNumber(numbered[1]) == "2" && p.isOpenEnded(sourceOf(numbered...).Family) {
		return []source{sourceOf(numbered...)}
	}
	var boxed, questions []*grid.Column
	for _, f := range columns.Families(pool) {
		// Questions may be merely numbered, and one of them ask for an age or a whole write-up.
		filled := grid.Where(f.Columns, func(c *grid.Column) bool { return 2*p.content(c).filled > p.content(f.Columns[0]).filled })
		odd := grid.Where(filled, func(c *grid.Column) bool {
			return !p.holdsWords(c) || p.holdsChoices(c) || p.holdsSeveralSteps(c) || !p.holdsPhrases(c) && slices.ContainsFunc(filled, p.holdsWriteUps)
		})
		if len(odd) > 0 || len(filled) == 0 || p.want.Layout == columns.Long {
			questions = append(questions, f.Columns...)
			continue
		}
		found, boxed = append(found, p.withOtherStepColumns(p.boxes(f), pool)...), append(boxed, p.boxes(f).Columns...)
		// A form's first box is filled whenever its second is.
		secondIsLonger := !slices.Contains(f.Columns[0].Cells, "") && len(f.Columns[0].Cells)+1 < len(f.Columns[1].Cells)
		if p.want.Layout == "" && (grid.Among(f.Key, columns.People) || secondIsLonger) {
			p.fail("each of the columns %s looks like a write-up: transpose the table or, if each row is one, give --layout wide (Input.Layout)", quote(f.Columns...))
		}
	}
	// Beside numbered columns such as Q3_1, any other open question is a candidate too.
	found = append(found, each(grid.Where(words, func(c *grid.Column) bool {
		return !slices.Contains(boxed, c) && (p.holdsWriteUps(c) || len(boxed) > 0 && slices.Contains(questions, c) && p.holdsPhrases(c))
	}))...)
	// A column of codes, or of one text, may still be the steps. A log's task is its activity.
	codes := columns.Best(pool, columns.Texts+" | task taskname", func(c *grid.Column) bool {
		return (c.Key != "step" || !p.holdsNumbers(c)) && (!columns.NameHas(c, "task") || columns.Is(p.usualID(), columns.Cases))
	})
	switch {
	case p.want.Layout == columns.Wide && len(boxed) == 0 && len(words) > 0 && !slices.ContainsFunc(words, p.holdsSeveralSteps):
		return []source{sourceOf(words...)}
	case len(found) > 0:
		return found
	case len(codes) > 0 || len(words) != 1 || len(questions) > 0 || p.usualID() == nil:
		return each(codes)
	}
	return each(words)
}

// wordColumns leaves out numbers, times, what every row repeats, and who wrote the row.
func (p *planner) wordColumns(pool []*grid.Column) []*grid.Column {
	return grid.Where(pool, func(c *grid.Column) bool {
		return p.isAnswer(c) && (p.holdsWriteUps(c) || !columns.Is(c, columns.IDs+" "+columns.Scenarios+" "+columns.Speakers+" email emailaddress username name"))
	})
}

// askForSteps offers the columns with words: those with phrases as boxes, and each on its own.
func (p *planner) askForSteps(pool []*grid.Column) {
	phrases := grid.Where(p.wordColumns(pool), p.holdsPhrases)
	names := grid.Names(append(phrases, slices.DeleteFunc(p.wordColumns(pool), p.holdsPhrases)...))
	if len(phrases) > 1 && (p.hasRowPerID() || p.usualID() == nil && len(p.idCandidates()) == 0) {
		names = slices.Insert(names, 0, sourceOf(phrases...).name())
	}
	p.ask(forSteps, "none of the columns "+quote(p.Table.Columns...)+` is named as steps are, such as "text" or "step 1" `+
		`(transpose a table with a column per write-up)`, names...)
}

// looksLikeData is true for a name that is a number, a step or a write-up, and no question.
func looksLikeData(c *grid.Column) bool {
	return !strings.ContainsAny(c.Name, "?:") && (columns.IsNumber(c.Name) && len(c.Cells) > 0 && columns.IsNumber(c.Cells[0]) ||
		lines.IsProse(c.Name) || strings.Contains(c.Name, "\n") || lines.StartsLower(c.Name) && strings.Contains(c.Name, " ") && !strings.ContainsAny(c.Name, "0123456789"))
}
