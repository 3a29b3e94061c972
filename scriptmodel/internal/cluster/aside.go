package cluster

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// asideAbove is the chance at which a piece of prose is taken for no event. It
// is over a half, since losing a step of an event does more harm than keeping an aside.
const asideAbove = 0.7

// dropAsides weighs what a piece of prose's grammar says against what its event
// says. It returns each step's chance of being an aside.
func (s *Steps) dropAsides(events []int, choices []choice) []float64 {
	steps, chances := s.text.Steps, make([]float64, len(events))
	usual, _ := meanBy(events, func(i int) float64 { return steps[i].Aside })
	for i, step := range steps {
		if step.Aside > 0 {
			chances[i] = numeric.Logistic(weigh(
				cue{0.76, 1},
				cue{0.64, boundedLogit(step.Aside)},
				cue{0.49, boundedLogit(usual[events[i]])},
				cue{-0.98, choices[i].words},
				cue{-0.51, choices[i].support},
			))
		}
	}
	s.setAside(events, func(i int) bool { return chances[i] > asideAbove })
	return chances
}

const (
	// fewESDs is the number of ESDs below which even a usual event may be in one.
	fewESDs = 10
	// fewSteps is the usual length from which an ESD of one event tells no story.
	fewSteps = 3
	// strayChance is about the share of strays that people too give no event.
	strayChance = 0.4
)

// dropStrays gives no event to what is no part of the script: an event of a
// single ESD among many, and one that mostly makes up whole ESDs, as a refusal
// to answer does in any language.
func (s *Steps) dropStrays(events []int) {
	esds := s.countESDs(events)
	whole, long := make([]float64, len(esds)), 0
	for _, sequence := range text.ByESD(s.text, events) {
		if distinct := slices.Compact(slices.Sorted(slices.Values(sequence))); len(distinct) == 1 {
			whole[distinct[0]]++
		} else if len(distinct) >= fewSteps {
			long++
		}
	}
	s.setAside(events, func(i int) bool {
		e := events[i]
		return e > s.data.NumSeeds && (esds[e] == 1 && s.data.NumESDs() >= fewESDs || 2*whole[e] > esds[e] && 2*long > s.data.NumESDs())
	})
}
