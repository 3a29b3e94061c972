package ask

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// guesses estimates the share of answers that are guesses, and each one's
// probability of being one. A guess is a name drawn without regard to the step, so
// an answer's likelihood is in proportion to share + (1 - share) × its ratio.
// The share of highest likelihood is found by expectation maximization.
func guesses(s *script.Script, answered []answer) (share float64, chances []float64) {
	ratios, share := likelihoodRatios(s, answered), 0.2
	chances = make([]float64, len(ratios))
	for range 50 {
		for i, ratio := range ratios {
			chances[i] = share / (share + (1-share)*ratio)
		}
		share = floats.Sum(chances) / float64(len(chances))
	}
	return share, chances
}

// tooMany reports whether a share of guesses among n answers is clearly more than
// a good model's slips. Its margin is wide, since every round is a chance to fail.
func tooMany(share float64, n int) bool {
	const slips, standardErrors = 0.04, 4
	return share-standardErrors*math.Sqrt(share*(1-share)/float64(n)) > slips
}

// likelihoodRatios returns p(name | step) / p(name) for each answer. The names that
// go with an event are its own and those of the other answers about its steps, so a
// model may use its own words, and split or merge events, without seeming to guess.
func likelihoodRatios(s *script.Script, answered []answer) []float64 {
	const smoothing = 0.2
	// uses counts, for each name, its steps in each event. An event's own name counts as one.
	uses, all := map[string][]float64{}, make([]float64, len(s.Events)+1)
	count := func(name string, events []float64, times float64) {
		if name = text.Key(name); uses[name] == nil {
			uses[name] = make([]float64, len(all))
		}
		floats.AddScaled(uses[name], times, events)
		floats.AddScaled(all, times, events)
	}
	for e, event := range s.Events {
		own := make([]float64, len(all))
		own[e+1] = 1
		count(event.Name, own, 1)
	}
	for _, a := range answered {
		count(a.name, a.events(len(all)), 1)
	}
	ratios := slices.Repeat([]float64{1}, len(answered))
	for i, a := range answered {
		events, used := a.events(len(all)), uses[text.Key(a.name)]
		count(a.name, events, -1)
		// Nothing is known of a name that is used once, and any step may be no event.
		if others := math.Round(floats.Sum(used)); others > 0 && text.Key(a.name) != "none" {
			usual := others / floats.Sum(all)
			ratios[i] = 0
			for e, chance := range events {
				ratios[i] += chance * (used[e]/usual + smoothing) / (all[e] + smoothing)
			}
		}
		count(a.name, events, 1)
	}
	return ratios
}

// events returns the probability that the step is of each of n events, from 0. It is
// the mean of what the fit says and of what its event model does.
func (a answer) events(n int) []float64 {
	events := make([]float64, n)
	for _, choice := range a.Likely {
		events[choice.Event] = choice.Probability
	}
	events[a.Event] += max(floats.Sum(events), math.SmallestNonzeroFloat32)
	floats.Scale(1/floats.Sum(events), events)
	return events
}
