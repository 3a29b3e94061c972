package scriptmodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// maxLabelledEvents bounds the tables that have a row for every two events.
const maxLabelledEvents = 2000

// A Labelling is what some other system makes of a corpus.
type Labelling struct {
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

// NewResult wraps a labelling as a result, so that the same tables, metrics and
// plots apply to it. What only sampling gives, such as rho, is missing.
func NewResult(src corpus.Source, l Labelling) (*Result, error) {
	c, err := loadCorpus(src)
	if err != nil {
		return nil, err
	}
	t := parseCorpus(c, newParser(c), true)
	if err := l.check(t); err != nil {
		return nil, fmt.Errorf("the labelling does not fit the corpus: %w", err)
	}
	assigned, old := renumber(slices.Concat(l.Events...))
	if len(old) > maxLabelledEvents {
		return nil, fmt.Errorf("the labelling has %d events, over the limit of %d", len(old), maxLabelledEvents)
	}
	sc := newScript(t, assigned, len(old), Thesis().Gamma)
	sc.System = cmp.Or(l.System, "given labels")
	sc.Participants = participantsByHead(t)
	if l.Participants != nil {
		sc.Participants = numberParticipants(slices.Concat(l.Participants...))
	}
	if l.Before != nil {
		sc.Before = square[bool](len(old))
		for a, first := range old {
			for b, second := range old {
				sc.Before[a][b] = l.Before[first-1][second-1]
			}
		}
	}
	sc.nameEvents(t)
	return &Result{text: t, script: sc}, nil
}

func (l Labelling) check(t *text) error {
	esds := t.Corpus.ESDs
	if len(l.Events) != len(esds) || l.Participants != nil && len(l.Participants) != len(esds) {
		return fmt.Errorf("it must cover %s", counted(len(esds), "ESD"))
	}
	if !isSquare(l.Before, len(l.Before)) {
		return fmt.Errorf("each row of Before must have %d values", len(l.Before))
	}
	for d, steps := range byESD(t.Corpus, t.Steps) {
		if len(l.Events[d]) != len(steps) || l.Participants != nil && len(l.Participants[d]) != len(steps) {
			return fmt.Errorf("ESD %q has %s", esds[d].ID, counted(len(steps), "step"))
		}
		for j, e := range l.Events[d] {
			if e < 0 || l.Before != nil && e > len(l.Before) {
				return fmt.Errorf("step %d of ESD %q has event %d, which is out of range", j+1, esds[d].ID, e)
			}
			if l.Participants != nil && len(l.Participants[d][j]) != len(steps[j].Mentions) {
				return fmt.Errorf("step %d of ESD %q has %s", j+1, esds[d].ID, counted(len(steps[j].Mentions), "participant"))
			}
		}
	}
	return nil
}

func isSquare[T any](rows [][]T, n int) bool {
	return len(rows) == n && !slices.ContainsFunc(rows, func(row []T) bool { return len(row) != n })
}
