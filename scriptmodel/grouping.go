package scriptmodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

// maxLabelledEvents bounds the tables that have a row for every two events.
const maxLabelledEvents = 2000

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
	c, err := reading.Load(src)
	if err != nil {
		return nil, err
	}
	t := parseCorpus(c, reading.NewParser(c), true)
	if err := g.check(t); err != nil {
		return nil, fmt.Errorf("the grouping does not fit the corpus: %w", err)
	}
	assigned, old := renumber(slices.Concat(g.Events...))
	if len(old) > maxLabelledEvents {
		return nil, fmt.Errorf("the grouping has %d events, over the limit of %d", len(old), maxLabelledEvents)
	}
	sc := newScript(t, assigned, len(old), Thesis().Gamma)
	sc.System = cmp.Or(g.System, "given labels")
	sc.Participants = participantsByHead(t)
	if g.Participants != nil {
		sc.Participants = numberParticipants(slices.Concat(g.Participants...))
	}
	if g.Before != nil {
		sc.Before = square[bool](len(old))
		for a, first := range old {
			for b, second := range old {
				sc.Before[a][b] = g.Before[first-1][second-1]
			}
		}
	}
	sc.nameEvents(t)
	return &Result{text: t, script: sc}, nil
}

func (g Grouping) check(t *text) error {
	esds := t.Corpus.ESDs
	if len(g.Events) != len(esds) || g.Participants != nil && len(g.Participants) != len(esds) {
		return fmt.Errorf("it must cover %s", plural.Count(len(esds), "ESD"))
	}
	if !isSquare(g.Before, len(g.Before)) {
		return fmt.Errorf("each row of Before must have %d values", len(g.Before))
	}
	for d, steps := range byESD(t.Corpus, t.Steps) {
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

func isSquare[T any](rows [][]T, n int) bool {
	return len(rows) == n && !slices.ContainsFunc(rows, func(row []T) bool { return len(row) != n })
}
