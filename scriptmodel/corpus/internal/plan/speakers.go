package plan

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// varies reports whether a column's value changes within any write-up.
func (p *planner) varies(c *grid.Column) bool {
	return byRow(c) && slices.ContainsFunc(p.WriteUps, func(w WriteUp) bool {
		return slices.ContainsFunc(w.Rows, func(row int) bool { return c.Cell(row) != "" && c.Cell(row) != c.Cell(w.Rows[0]) })
	})
}

// chooseSpeaker takes a column with a usual name only if it changes within a write-up:
// otherwise it tells who wrote that. Nor does it in a log, where an activity is one
// event whoever did it.
func (p *planner) chooseSpeaker() {
	t := p.Table
	found := columns.Best(t.Columns, columns.Speakers, func(c *grid.Column) bool {
		isFree := !p.taken[c] && (!p.reserved[c] || slices.Contains(p.find(p.want.Speaker), c))
		isRange := c.Key == "from" && (p.holdsNumbers(c) || p.holdsTimes(c) || p.find("to") != nil)
		return isFree && !isRange && p.varies(c)
	})
	switch isLog := t.IsLog || columns.Is(p.id, columns.Cases) && !columns.Is(p.Text, "text utterance message content"); {
	case t.Speaker != nil:
		found = []*grid.Column{t.Speaker}
	case isLog && !slices.ContainsFunc(found, func(c *grid.Column) bool { return c.Key == "speaker" }):
		found = nil
	}
	if found = found[:min(1, len(found))]; len(found) > 0 {
		p.dropPrompts(found[0])
	}
	p.Speaker = p.choose(forSpeakers, grid.Where(found, p.varies))
	p.addFlag(forSpeakers.flag, p.Speaker)
}

func hasAssistant(speaker *grid.Column) bool {
	return slices.ContainsFunc(speaker.Cells[:min(len(speaker.Cells), sampled)], chat.IsAssistant)
}

// dropPrompts leaves out the instructions of a language model, and in a table its
// tools' results. In older dialogues the "system" is a party, who answers the user.
func (p *planner) dropPrompts(speaker *grid.Column) {
	withModel := hasAssistant(speaker)
	isPrompt := func(row int) bool { return chat.IsPrompt(speaker.Cell(row)) }
	if !withModel && (!columns.Is(speaker, "role from") || slices.ContainsFunc(p.WriteUps, func(w WriteUp) bool { return slices.ContainsFunc(w.Rows[1:], isPrompt) })) {
		return
	}
	for i, w := range p.WriteUps {
		p.WriteUps[i].Rows = slices.DeleteFunc(w.Rows, func(row int) bool {
			isResult := withModel && p.Table.Speaker == nil && chat.IsTool(speaker.Cell(row))
			if isResult {
				p.Notes.Add(p.Table.Rows[row], w.Scenario, "skipped a tool's result")
			}
			return isResult || isPrompt(row)
		})
	}
	p.dropEmpty()
}
