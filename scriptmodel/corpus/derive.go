package corpus

import (
	"maps"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

// Clone returns a copy that shares nothing with c.
func (c *Corpus) Clone() *Corpus { return c.Head(len(c.ESDs)) }

// Head returns a copy of c with its first n ESDs, or all if there are fewer.
func (c *Corpus) Head(n int) *Corpus {
	head := *c
	head.GoldNouns = maps.Clone(c.GoldNouns)
	head.Notes = slices.Clone(c.Notes)
	head.Columns = slices.Clone(c.Columns)
	head.ESDs = slices.Clone(c.ESDs[:max(0, min(n, len(c.ESDs)))])
	for i := range head.ESDs {
		head.ESDs[i].Steps = slices.Clone(head.ESDs[i].Steps)
		head.ESDs[i].Values = slices.Clone(head.ESDs[i].Values)
	}
	for step := range head.steps {
		if step.Position != nil {
			step.Position = new(*step.Position)
		}
		step.Values = slices.Clone(step.Values)
		step.Parse = step.Parse.clone()
		step.GoldMentions = slices.Clone(step.GoldMentions)
	}
	return &head
}

// WithoutGold returns a copy of c without the labels that are for scoring.
func (c *Corpus) WithoutGold() *Corpus {
	blind := c.Clone()
	blind.GoldNouns = nil
	for step := range blind.steps {
		step.Gold, step.GoldNoEvent, step.GoldMentions = "", false, nil
	}
	return blind
}

// Table returns a row per step, with the columns esd, position, text, seed
// and gold.
func (c *Corpus) Table() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("seed"), table.Text("gold"))
	for _, esd := range c.ESDs {
		for i, step := range esd.Steps {
			rows.Add(esd.ID, esd.Position(i), step.Text, step.Seed, step.Gold)
		}
	}
	return rows.Frame()
}

// steps yields every step in order, for changing in place.
func (c *Corpus) steps(yield func(*Step) bool) {
	for _, esd := range c.ESDs {
		for i := range esd.Steps {
			if !yield(&esd.Steps[i]) {
				return
			}
		}
	}
}

func (p *Parse) clone() *Parse {
	if p == nil {
		return nil
	}
	return &Parse{Predicate: slices.Clone(p.Predicate), Participants: slices.Clone(p.Participants)}
}
