package gibbs

import (
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

const (
	// transitionPrior is the pseudo-count of one type following another: few do.
	transitionPrior = 0.1
	// At full power, an event splits into one type for each event that it follows.
	transitionPower = 0.5
)

// transitions is the factor for which type directly follows which:
//
//	prod_e Pol(transitionPrior; successors of e) ^ transitionPower
//
// Type E stands for an ESD's edge, which comes before its first step and after its last.
type transitions struct {
	stepwise
	edge, width int
	counts      []int32 // from a to b, at a*(E+1)+b
	sizes       []int   // the steps of each type
	gain, loss  rising
	// Row a of weights is for following a, row E+1+b for preceding b, and the
	// last for the denominator of a type's successor.
	weights []float32
}

func newTransitions(model *MarkovModel) *transitions {
	types, width := model.EventTypes, lanes.Padded(model.EventTypes)
	model.tablesOnce.Do(func() {
		model.gain = newRising(transitionPrior, transitionPower, model.numSteps())
		model.loss = newRising(transitionPrior*float64(types+1), -transitionPower, model.numSteps())
	})
	return &transitions{
		edge: types, width: width, counts: make([]int32, (types+1)*(types+1)), sizes: make([]int, types),
		gain: model.gain, loss: model.loss, weights: make([]float32, (2*types+3)*width),
	}
}

func (t *transitions) link(a, b int, sign int32) {
	count := &t.counts[a*(t.edge+1)+b]
	*count += sign
	if b != t.edge {
		t.weights[a*t.width+b] = t.gain.step[*count]
	}
	if a != t.edge {
		t.weights[(t.edge+1+b)*t.width+a] = t.gain.step[*count]
		t.sizes[a] += int(sign)
		t.weights[(2*t.edge+2)*t.width+a] = t.loss.step[t.sizes[a]]
	}
}

func (t *transitions) neighbours(esd *markovESD, j int) (before, after int) {
	before, after = t.edge, t.edge
	if j > 0 {
		before = int(esd.events[j-1])
	}
	if j+1 < len(esd.events) {
		after = int(esd.events[j+1])
	}
	return before, after
}

func (t *transitions) count(esd *markovESD) {
	before := t.edge
	for _, e := range esd.events {
		t.link(before, int(e), +1)
		before = int(e)
	}
	t.link(before, t.edge, +1)
}

func (t *transitions) weigh(row []float32, esd *markovESD, j int) {
	before, after := t.neighbours(esd, j)
	t.link(before, int(esd.events[j]), -1)
	t.link(int(esd.events[j]), after, -1)
	lanes.Add(row, t.weights, []int32{int32(before), int32(t.edge + 1 + after), int32(2*t.edge + 2)}, []float32{1, 1, 1})
	if before == t.edge {
		return
	}
	// If the step takes the type before it, its second link sees its first.
	row[before] += t.loss.step[t.sizes[before]+1] - t.loss.step[t.sizes[before]]
	if before == after {
		n := t.counts[before*(t.edge+1)+after]
		row[before] += t.gain.step[n+1] - t.gain.step[n]
	}
}

func (t *transitions) settle(esd *markovESD, j, drawn int) {
	before, after := t.neighbours(esd, j)
	t.link(before, drawn, +1)
	t.link(drawn, after, +1)
}

func (t *transitions) logValue() (sum float64) {
	for _, n := range t.counts {
		sum += t.gain.sum[n]
	}
	for _, n := range t.sizes {
		sum += t.loss.sum[n]
	}
	return sum
}
