package script

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

const (
	// misplacedOdds are the prior odds of a step being out of place. They are set
	// so that about one step in twenty-five of untouched write-ups is reported.
	misplacedOdds = 0.25
	// A step's pairs with the others mostly say the same thing again. So the pair
	// that speaks most against a place has the power worstPair, and each has anyPair.
	worstPair, anyPair = 0.7, 0.3
)

const (
	// slipShare is how often writers reverse even the firmest order.
	slipShare = 0.002
	// firmOrder is the probability from which an order is worth citing.
	firmOrder = 0.9
	// negligibleLabel is a probability that is not worth the time to weigh.
	negligibleLabel = 1e-4
)

// An Oddity is a step that does not fit the script.
type Oddity struct {
	Place, Event int
	// Reason is "foreign", "too early" or "too late".
	Reason      string
	Probability float64
	// Other is the place of the step that it should follow or precede, unless it is foreign.
	Other int
}

// Unusual returns the steps of an ESD that do not fit.
func (l *Labelled) Unusual(esd int) []Oddity { return l.verdict(esd).odd }

// findOddities weighs each step where it stands against every other place. It
// goes by the step's own words, since its neighbours would lend it an event that
// suits its place, and it gives a misplaced step the event of those words.
func (o *predictor) findOddities(v *verdict) {
	leads := make([][]float64, len(v.labels))
	var suspects []Oddity
	for j, e := range v.labels {
		if e != None {
			leads[j] = o.leads(v.chances[j])
		} else if v.steps[j].Aside <= 0.5 {
			v.odd = append(v.odd, Oddity{j, None, "foreign", v.chances[j][None], j})
		}
	}
	for j, e := range v.labels {
		if e != None {
			if odd, _ := misplacement(leads, j, v.alone[j]); odd.Probability > 0.5 {
				suspects = append(suspects, odd)
			}
		}
	}
	// Setting the worst aside clears the steps that only clashed with it. Of two
	// that are about as bad, the earlier is blamed.
	rank := func(odd Oddity) float64 { return math.Round(numeric.Logit(odd.Probability)) }
	slices.SortStableFunc(suspects, func(a, b Oddity) int { return cmp.Compare(rank(b), rank(a)) })
	for _, suspect := range suspects {
		j := suspect.Place
		if odd, chances := misplacement(leads, j, v.alone[j]); odd.Probability > 0.5 {
			v.odd, v.labels[j], v.chances[j], leads[j] = append(v.odd, odd), odd.Event, chances, nil
		}
	}
	slices.SortFunc(v.odd, func(a, b Oddity) int { return a.Place - b.Place })
}

// leads returns, for each event, how much likelier its steps are to precede a
// step with these chances than to follow it, from -1 to 1.
func (o *predictor) leads(chances []float64) []float64 {
	leads := make([]float64, len(chances))
	for other, p := range chances {
		if p > negligibleLabel {
			for e := range leads {
				leads[e] += (1 - 2*slipShare) * p * (o.before.At(e, other) - o.before.At(other, e))
			}
		}
	}
	return leads
}

// misplacement weighs the idea that step j is out of place. It also returns the
// probability of each label, wherever the step belongs.
func misplacement(leads [][]float64, j int, alone []float64) (Oddity, []float64) {
	n := len(leads)
	var events []int
	var logs []float64 // event by event, place by place
	for e, p := range alone {
		if p > negligibleLabel {
			fits := placeFits(leads, j, e)
			floats.AddConst(math.Log(p), fits)
			events, logs = append(events, e), append(logs, fits...)
		}
	}
	weights, _ := scaled(logs)
	places, chances := make([]float64, n), make([]float64, len(alone))
	for i, w := range weights {
		if i%n != j {
			w *= misplacedOdds / float64(n-1)
		}
		places[i%n] += w
		chances[events[i/n]] += w
	}
	odd := Oddity{Place: j, Event: 1 + floats.MaxIdx(chances[1:]), Probability: 1 - normalized(places)[j]}
	places[j] = 0
	odd.Reason, odd.Other = cite(leads, j, floats.MaxIdx(places), odd.Event)
	return odd, normalized(chances)
}

// placeFits returns the log weight of each place for step j as a step of event e.
// A step without leads has no say.
func placeFits(leads [][]float64, j, e int) []float64 {
	others := slices.Delete(slices.Clone(leads), j, j+1)
	fits, worst := make([]float64, len(leads)), make([]float64, len(leads))
	sum, least := 0.0, 0.0
	weigh := func(other []float64, side float64, place int) {
		if other != nil {
			fit := math.Log1p(side * other[e])
			sum, least = sum+fit, min(least, fit)
		}
		fits[place] += anyPair * sum
		worst[place] = min(worst[place], least)
	}
	for i, other := range others {
		weigh(other, -1, i+1)
	}
	sum, least = 0, 0
	for i, other := range slices.Backward(others) {
		weigh(other, 1, i)
	}
	floats.AddScaled(fits, worstPair, worst)
	return fits
}

// cite names the farthest step, on the way to the best place, that the event firmly belongs beyond.
func cite(leads [][]float64, j, best, e int) (reason string, other int) {
	reason, side := "too late", 1
	if best > j {
		reason, side = "too early", -1
	}
	for i := best; i != j; i += side {
		if leads[i] != nil && (1+float64(side)*leads[i][e])/2 >= firmOrder {
			return reason, i
		}
	}
	return reason, best
}
