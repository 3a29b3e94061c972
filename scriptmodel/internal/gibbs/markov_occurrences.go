package gibbs

import (
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// coins is the number of a type's steps in an ESD that are told apart. Beyond it
// the type is a loop, and further steps cost nothing.
const coins = 3

// occurrencePower is below 1 because the transitions say much the same.
const occurrencePower = 0.8

// occurrences is the factor for how often a type occurs in an ESD. A type has a
// coin for occurring, one for doing so again, and one for a third time:
//
//	prod_e prod_c Pol(prior_c; ESDs with over c steps of e, ESDs with just c) ^ occurrencePower
//
// It keeps an event from being split over types that never share an ESD, and two
// events that always do from sharing a type.
type occurrences struct {
	priors [coins]Beta
	// reached[e][c] counts the ESDs, other than the open one, with at least c steps of e.
	reached [][coins + 1]int
	esds    int
	// The logs of a count plus the prior's Yes, its No, and both, by coin.
	yes, no, both [coins][]float32

	have    []int     // the open ESD's steps of each type
	weights []float32 // of one more
}

func newOccurrences(model *MarkovModel) *occurrences {
	types := model.EventTypes
	o := &occurrences{
		priors: [coins]Beta{model.Realization, model.Repetition, model.Repetition}, esds: model.numESDs(),
		reached: make([][coins + 1]int, types), have: make([]int, types), weights: make([]float32, lanes.Padded(types)),
	}
	logs := func(prior float64) []float32 {
		values := make([]float32, o.esds+1)
		for n := range values {
			values[n] = float32(occurrencePower * math.Log(float64(n)+prior))
		}
		return values
	}
	for c, prior := range o.priors {
		o.yes[c], o.no[c], o.both[c] = logs(prior.Yes), logs(prior.No), logs(prior.Yes+prior.No)
	}
	for e := range o.reached {
		o.reached[e][0] = o.esds - 1
		o.refresh(e)
	}
	return o
}

// refresh weighs one more step of type e: a coin turns up, and the next stays down.
func (o *occurrences) refresh(e int) {
	c, reached, weight := o.have[e], &o.reached[e], float32(0)
	if c < coins {
		// A type that all ESDs have is in the open one, and is weighed again then.
		weight = o.yes[c][reached[c+1]] - o.no[c][max(reached[c]-reached[c+1], 0)]
	}
	if c++; c < coins {
		weight += o.no[c][reached[c]-reached[c+1]] - o.both[c][reached[c]]
	}
	o.weights[e] = weight
}

func (o *occurrences) count(esd *markovESD) {
	for _, e := range esd.events {
		o.have[e]++
	}
	o.close(esd)
}

func (o *occurrences) open(esd *markovESD) {
	for _, e := range esd.events {
		if o.have[e]++; o.have[e] <= coins {
			o.reached[e][o.have[e]]--
		}
	}
	for _, e := range esd.events {
		o.refresh(int(e))
	}
}

func (o *occurrences) close(esd *markovESD) {
	for _, e := range esd.events {
		if o.have[e] <= coins {
			o.reached[e][o.have[e]]++
		}
		if o.have[e]--; o.have[e] == 0 {
			o.refresh(int(e))
		}
	}
}

func (o *occurrences) weigh(row []float32, esd *markovESD, j int) {
	own := int(esd.events[j])
	o.have[own]--
	o.refresh(own)
	lanes.Add(row, o.weights, []int32{0}, []float32{1})
}

func (o *occurrences) settle(_ *markovESD, _, drawn int) {
	o.have[drawn]++
	o.refresh(drawn)
}

func (o *occurrences) logValue() (sum float64) {
	for _, reached := range o.reached {
		reached[0] = o.esds
		for c, prior := range o.priors {
			sum += logBetaBernoulli(prior, reached[c+1], reached[c]-reached[c+1])
		}
	}
	return occurrencePower * sum
}
