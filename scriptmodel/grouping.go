package scriptmodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Grouping is what some other system makes of a corpus.
type Grouping struct {
	// System is the system's name.
	System string
	// Events holds, ESD by ESD, each step's event: a number from 1 in the
	// script's order, or 0 for none. Numbers that no step has are closed up.
	Events [][]int
	// Participants holds, ESD by ESD and step by step, any number for the type
	// of each participant that [Parse] finds. If it is nil, each head noun is a type.
	Participants [][][]int
	// Before[a-1][b-1] tells whether event a comes before event b. If it is nil,
	// lower numbers come first.
	Before [][]bool
}

// NewResult wraps a grouping as a result, so that the same tables, metrics and
// plots apply to it. What only sampling gives, such as rho, is missing.
func NewResult(src corpus.Source, g Grouping) (*Result, error) {
	t, err := text.Read(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	if err := g.check(t); err != nil {
		return nil, fmt.Errorf("the grouping does not fit the corpus: %w", err)
	}
	events, old := script.Renumber(slices.Concat(g.Events...))
	if len(old) > script.MaxEvents {
		return nil, fmt.Errorf("the grouping has %d events, over the limit of %d", len(old), script.MaxEvents)
	}
	labels := script.Labels{System: cmp.Or(g.System, "given labels"), Priors: script.Priors{Word: Thesis().Gamma}, Events: events}
	if g.Participants != nil {
		labels.Mentioned = slices.Concat(g.Participants...)
	}
	if g.Before != nil {
		labels.PartialOrder = square[bool](len(old))
		for a, first := range old {
			for b, second := range old {
				labels.PartialOrder[a][b] = g.Before[first-1][second-1]
			}
		}
	}
	return &Result{holder: script.Hold(script.Estimate(t, labels))}, nil
}

func (g Grouping) check(t *text.Text) error {
	esds := t.Corpus.ESDs
	if len(g.Events) != len(esds) || g.Participants != nil && len(g.Participants) != len(esds) {
		return fmt.Errorf("it must cover %s", plural.Count(len(esds), "ESD"))
	}
	if !script.IsSquare(g.Before, len(g.Before)) {
		return fmt.Errorf("each row of Before must have %d values", len(g.Before))
	}
	for d, steps := range text.ByESD(t, t.Steps) {
		if len(g.Events[d]) != len(steps) || g.Participants != nil && len(g.Participants[d]) != len(steps) {
			return fmt.Errorf("ESD %q has %s", esds[d].ID, plural.Count(len(steps), "step"))
		}
		for j, e := range g.Events[d] {
			if e < 0 || g.Before != nil && e > len(g.Before) {
				return fmt.Errorf("step %d of ESD %q has event %d, which is out of range", j+1, esds[d].ID, e)
			}
			if g.Participants != nil && len(g.Participants[d][j]) != len(steps[j].Mentions) {
				return fmt.Errorf("step %d of ESD %q has %s", j+1, esds[d].ID, plural.Count(len(steps[j].Mentions), "participant"))
			}
		}
	}
	return nil
}
