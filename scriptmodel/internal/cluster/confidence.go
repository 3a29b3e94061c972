package cluster

import (
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// confidence returns the chance that each step is what most steps of its event are.
func (s *Steps) confidence(events []int, choices []choice) []float64 {
	support, sizes := meanBy(events, func(i int) float64 { return choices[i].support })
	words, _ := meanBy(events, func(i int) float64 { return choices[i].words })
	chances, _ := meanBy(events, func(i int) float64 { return choices[i].chance })
	place, _ := meanBy(events, func(i int) float64 { return s.places[i] })
	spread, _ := meanBy(events, func(i int) float64 { return math.Abs(s.places[i] - place[events[i]]) })
	all, _ := meanBy(make([]int, len(events)), func(i int) float64 { return choices[i].chance })
	confidence := make([]float64, len(events))
	for i, e := range events {
		prose := 0.0
		if s.text.Steps[i].Aside > 0 {
			prose = 1
		}
		switch c := choices[i]; {
		case s.data.Steps[i].Seed != gibbs.NoSeed:
			confidence[i] = 1
		case e != none && sizes[e] > 1:
			confidence[i] = logistic(weigh(
				cue{0.34, 1},
				cue{0.45, logit(c.chance)},
				cue{1.53, c.support},
				cue{0.82, c.words},
				cue{0.19, support[e]},
				cue{0.71, words[e]},
				cue{-1.49, chances[e]},
				cue{-0.15, math.Abs(s.places[i] - place[e])},
				cue{-0.98, spread[e]},
				cue{-0.98, math.Log(sizes[e] / float64(s.data.NumESDs()))},
				cue{0.41, math.Log(sizes[e])},
				cue{-2.41, all[0]},
				cue{-0.48, prose},
			))
		}
	}
	return confidence
}
