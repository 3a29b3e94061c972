package script

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

const (
	// slipShare is how often writers reverse even the firmest order.
	slipShare = 0.002
	// firmOrder is the probability from which it is odd to break an order.
	firmOrder = 0.75
	// reach is how many steps on either side a step is compared with, which keeps the time linear.
	reach = 20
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

// findOddities weighs each step where it stands against every other place. It
// goes by the step's own words, since its neighbours would lend it an event that
// suits its place, and it gives a misplaced step the event of those words.
func (o *predictor) findOddities(v *verdict) {
	leads := make([][]float64, len(v.labels))
	var suspects []Oddity
	for j, e := range v.labels {
		switch none, aside := v.chances[j][None], v.steps[j].Aside; {
		case e != None:
			leads[j] = o.leads(v.chances[j])
		case aside <= 0.5:
			v.odd = append(v.odd, Oddity{j, None, "foreign", none, j})
		}
	}
	for j := range leads {
		if leads[j] != nil {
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

// misplacement weighs the idea that a step is out of place, from even odds. Unless
// it breaks a firm order, the probability is 0. It also returns the probability of
// each label, wherever the step belongs.
func misplacement(leads [][]float64, step int, alone []float64) (Oddity, []float64) {
	from := max(step-reach, 0)
	leads = leads[from:min(step+reach+1, len(leads))]
	j, n := step-from, len(leads)
	places, chances, fits := make([]float64, n), make([]float64, len(alone)), make([]float64, n)
	for e, p := range alone {
		if p <= negligibleLabel {
			continue
		}
		placeFits(fits, leads, j, e)
		for place, fit := range fits {
			if place != j {
				fit /= float64(n - 1)
			}
			places[place] += p * fit
			chances[e] += p * fit
		}
	}
	odd := Oddity{Place: step, Event: 1 + floats.MaxIdx(chances[1:])}
	probability := 1 - normalized(places)[j]
	places[j] = 0
	if reason, other, firm := cite(leads, j, floats.MaxIdx(places), odd.Event); firm {
		odd.Probability, odd.Reason, odd.Other = probability, reason, from+other
	}
	return odd, normalized(chances)
}

// placeFits sets the weight of each place for step j as a step of event e. A step's pairs with
// the others mostly say the same thing again, so the least likely pair decides. A step
// without leads has no say.
func placeFits(fits []float64, leads [][]float64, j, e int) {
	// The others before place i are the first i of them.
	lead := func(i int) float64 {
		if i >= j {
			i++
		}
		if leads[i] == nil {
			return 0
		}
		return leads[i][e]
	}
	fits[0] = 1
	for i := 1; i < len(fits); i++ {
		fits[i] = min(fits[i-1], 1-lead(i-1))
	}
	least := 1.0
	for i := len(fits) - 2; i >= 0; i-- {
		least = min(least, 1+lead(i))
		fits[i] = min(fits[i], least)
	}
}

// cite names the farthest step, on the way to the best place, that the event firmly belongs beyond.
func cite(leads [][]float64, j, best, e int) (reason string, other int, firm bool) {
	reason, side := "too late", 1
	if best > j {
		reason, side = "too early", -1
	}
	for i := best; i != j; i += side {
		if leads[i] != nil && (1+float64(side)*leads[i][e])/2 >= firmOrder {
			return reason, i, true
		}
	}
	return "", 0, false
}
