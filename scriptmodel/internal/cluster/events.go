package cluster

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// A Fit is what some chains found.
type Fit struct {
	Draws [][]uint8
	// Worth is the share of the vectors' variance that lies between events, or 0.
	Worth float64
	// Most is the most events that the user allows, or 0.
	Most int
}

// Events returns an event for each step, from 1 in no order or 0 for none, and
// the chance that this is right. The examples of a name share an event, and no
// other name's are in it.
func (s *Steps) Events(fit Fit) (events []int, confidence []float64) {
	fit.Draws = Join(s.data, fit.Draws)
	events = consensus(fit.Draws)
	if s.data.NumSeeds > 0 {
		nameClusters(s.data, fit.Draws, events)
	}
	s.setAside(events, func(i int) bool { return s.mute[i] })
	s.merge(fit, events)
	choices := s.profile(fit.Draws, events).choose(fit)
	for i, choice := range choices {
		events[i] = choice.cluster
	}
	compact(events)
	asides := s.dropAsides(events, choices)
	s.dropStrays(events)
	confidence = s.confidence(events, choices)
	for i, e := range events {
		if e == none && s.mute[i] {
			confidence[i] = 1
		} else if e == none {
			confidence[i] = max(asides[i], strayChance)
		}
	}
	return events, confidence
}

// setAside gives no event to the chosen steps that are no examples, unless that
// would leave no event at all.
func (s *Steps) setAside(events []int, chosen func(i int) bool) {
	kept := slices.Clone(events)
	for i, step := range s.data.Steps {
		if events[i] != none && step.Seed == gibbs.NoSeed && chosen(i) {
			kept[i] = none
		}
	}
	if slices.Max(kept) != none {
		copy(events, kept)
	}
	compact(events)
}

// meanBy returns the mean of a value over each event's steps, and their numbers.
// Both have event e at index e.
func meanBy(events []int, value func(i int) float64) (means, sizes []float64) {
	means, sizes = make([]float64, slices.Max(events)+1), make([]float64, slices.Max(events)+1)
	for i, e := range events {
		sizes[e]++
		means[e] += (value(i) - means[e]) / sizes[e]
	}
	return means, sizes
}

// countESDs returns the number of ESDs that have event e, at index e.
func (s *Steps) countESDs(events []int) []float64 {
	esds, last := make([]float64, slices.Max(events)+1), make([]int, slices.Max(events)+1)
	for at := range s.text.All() {
		if e := events[at.Index]; last[e] != at.ESD+1 {
			esds[e], last[e] = esds[e]+1, at.ESD+1
		}
	}
	return esds
}
