package cluster

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

const (
	// largeEvent is the number of steps beyond which size says no more about an event.
	largeEvent = 50
	// The cues of a small corpus are noisy, so its mean confidence counts for so many ESDs.
	doubtedESDs = 4
)

// confidence returns the chance that each step is what most steps of its event are.
func (s *Steps) confidence(events []int, choices []choice) []float64 {
	place, sizes := meanBy(events, func(i int) float64 { return s.places[i] })
	spread, _ := meanBy(events, func(i int) float64 { return math.Abs(s.places[i] - place[events[i]]) })
	esds := s.countESDs(events)
	// How the whole corpus fares is at index 1.
	placed := make([]int, len(events))
	for i, e := range events {
		placed[i] = min(e, 1)
	}
	support, _ := meanBy(placed, func(i int) float64 { return choices[i].support })
	words, _ := meanBy(placed, func(i int) float64 { return choices[i].words })
	asides, _ := meanBy(placed, func(i int) float64 { return s.text.Steps[i].Aside })
	prose, _ := meanBy(placed, func(i int) float64 { return math.Ceil(s.text.Steps[i].Aside) })

	confidence := make([]float64, len(events))
	for i, e := range events {
		switch c := choices[i]; {
		case s.data.Steps[i].Seed != gibbs.NoSeed:
			confidence[i] = 1
		case e != none && sizes[e] > 1:
			confidence[i] = numeric.Logistic(weigh(
				cue{-0.41, 1},
				cue{0.26, boundedLogit(c.chance)},
				cue{1.77, c.support * c.support},
				cue{1.18, c.words},
				cue{0.24, spread[e]},
				// An event that is in most ESDs or often repeated may be two.
				cue{-0.42, math.Log(esds[e] / float64(s.data.NumESDs()))},
				cue{-1.22, math.Log(sizes[e] / esds[e])},
				cue{0.33, math.Log(min(sizes[e], largeEvent))},
				cue{2.52, 1 / sizes[e]},
				// Where steps differ little, the chains agree even when they are wrong.
				cue{-2.61, support[1]},
				cue{0.99, words[1]},
				cue{-1.39, prose[1]},
				cue{4.44, asides[1]},
				cue{-0.52, numeric.Indicator(s.text.Steps[i].Plain)},
			))
		}
	}
	usual, _ := meanBy(placed, func(i int) float64 { return confidence[i] })
	for i, p := range confidence {
		if 0 < p && p < 1 {
			confidence[i] += (usual[1] - p) * doubtedESDs / float64(s.data.NumESDs()+doubtedESDs)
		}
	}
	return confidence
}
