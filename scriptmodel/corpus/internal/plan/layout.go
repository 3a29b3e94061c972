package plan

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// chooseLayout finds the steps and the ids, and leaves a table with a row per step.
func (p *planner) chooseLayout() {
	if p.reserve(); p.Table.Starts != nil || p.Table.Text != nil {
		p.chooseText(p.want.Text, "")
		p.chooseIDs(false)
		return
	}
	s := p.chooseSource()
	for _, c := range s.Columns {
		p.take(c)
	}
	if p.err != nil {
		return
	}
	wide := len(s.Columns) > 1 || len(s.Columns) == 1 && p.hasWriteUpPerCell(s.Columns[0])
	p.checkCommas(s.Columns, wide)
	if p.chooseIDs(wide); wide {
		p.unfold(s)
		return
	}
	p.Shape, p.Text = "a step in each row", first(s.Columns)
	p.Flags = append(p.Flags, grid.Flag("layout", columns.Long))
	p.addFlag(forSteps.flag, p.Text)
}

// chooseText finds the steps among columns that have one in each row. If those are the
// keys of a list's objects, path leads to them, as "steps." does. In a log's classifier,
// the standard lifecycle pairs rows and is no part of a name.
func (p *planner) chooseText(name, path string) {
	t := p.Table
	keys := slices.DeleteFunc(slices.Clone(t.Classifier), func(key string) bool { return slices.ContainsFunc(p.find(key), p.isLifecycle) })
	if name = cmp.Or(name, strings.Join(keys, "+")); name != "" {
		p.Text = p.joined(name)
	} else if p.Text = p.take(t.Text); p.Text != nil {
		return
	} else if found := columns.Best(p.free(byRow), columns.Texts+" | name title label value", p.holdsWords); found != nil && areCopies(found) {
		p.Text = p.take(found[0])
	} else if found != nil || p.find("predicate") == nil {
		if found == nil {
			found = p.free(byRow, p.holdsWords)
		}
		options := grid.Names(found)
		for i := range options {
			options[i] = path + options[i]
		}
		p.ask(forSteps, "it is not clear which of the keys "+quote(p.free(byRow)...)+" has the steps' texts", options...)
	}
	if t.Format != "" {
		p.addFlag(forSteps.flag, p.Text)
	}
}

// joined takes a column, or for "a+b" makes one of several, as a classifier of XES does.
func (p *planner) joined(name string) *grid.Column {
	if p.find(name) != nil || !strings.Contains(name, "+") {
		return p.named(name)
	}
	joined := grid.NewColumn(name, "", "")
	joined.Cells = make([]string, len(p.Table.Rows))
	for part := range strings.SplitSeq(name, "+") {
		c := p.named(part)
		for row, text := range joined.Cells {
			joined.Cells[row] = unique.Make(strings.Trim(text+"+"+c.Cell(row), "+")).Value()
		}
	}
	return joined
}

// hasWriteUpPerCell reports whether a cell of a column is a write-up, and not a step.
func (p *planner) hasWriteUpPerCell(c *grid.Column) bool {
	w := p.want
	labelled := slices.ContainsFunc([]string{w.Seed, w.Gold, w.Mentions, w.Position, w.Speaker, "predicate", "position", "speaker"}, func(name string) bool {
		return slices.ContainsFunc(p.find(name), func(c *grid.Column) bool { return !p.holdsLists(c) })
	})
	switch id := p.usualID(); {
	case p.holdsLists(c) && (!labelled || !columns.Is(c, "text")):
		return true
	case w.Layout != "" || labelled || slices.ContainsFunc(p.find("role"), hasAssistant):
		return w.Layout == columns.Wide
	case id == nil:
		return p.holdsSeveralSteps(c) || p.holdsWriteUps(c) && (!w.OneOfMany || p.content(c).filled == 1)
	case !p.holdsWriteUps(c):
		return p.hasRowPerID() && (w.ESD != "" || !columns.Is(id, columns.WeakIDs) || len(p.idCandidates()) == 0)
	default:
		// With fewer rows per id than this on average, a repeated id is a typo or a second answer.
		const fewRows = 1.5
		ids, _, rows := countValues(id.Cells)
		return p.hasRowPerID() || float64(rows) < fewRows*float64(ids) && 2*rows > len(c.Cells) ||
			p.holdsSeveralSteps(c) && (strings.Contains(p.content(c).first, "\n") || len(p.free(p.hasTrialName)) > 0)
	}
}
