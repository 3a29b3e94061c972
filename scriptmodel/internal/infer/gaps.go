package infer

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Gap is an event that an ESD lacks.
type Gap struct {
	Event int
	// After is the number of steps before its likeliest place.
	After int
	// Probability is that it is the one, if one event was left out.
	Probability float64
}

// Gaps weighs each event that the labels lack, in the order of their numbers.
// An event's weight is the probability of the labels with it put in, summed
// over all places.
func (m *Model) Gaps(labels []int) []Gap {
	events := slices.DeleteFunc(slices.Clone(labels), func(e int) bool { return e == Foreign })
	outcomes := append(events, m.order.end())
	var gaps []Gap
	for e := 1; e <= m.events; e++ {
		if !slices.Contains(labels, e) {
			gaps = append(gaps, Gap{Event: e})
		}
	}
	best, total := make([]float64, len(gaps)), 0.0
	h, next, scratch := m.order.start(), make([]float64, m.order.end()+1), make([]float64, m.order.end()+1)
	for place := range len(labels) + 1 {
		if place > 0 {
			if labels[place-1] == Foreign {
				continue
			}
			h, outcomes = h.after(labels[place-1]), outcomes[1:]
		}
		m.order.next(next, h)
		ahead := outcomes[:min(len(outcomes), lookAhead)]
		without := m.order.probability(scratch, h, ahead)
		floor := negligibleGap * floats.Max(next)
		for i := range gaps {
			gap := &gaps[i]
			weight := next[gap.Event]
			if weight > floor {
				weight *= m.order.probability(scratch, h.after(gap.Event), ahead) / without
			}
			if weight > best[i] {
				best[i], gap.After = weight, place
			}
			gap.Probability += weight
			total += weight
		}
	}
	for i := range gaps {
		gaps[i].Probability /= total
	}
	return gaps
}

// These keep the time linear in an ESD's length and far from square in the events.
const (
	// lookAhead is how many later steps an added event can bear on.
	lookAhead = 12
	// negligibleGap is the share of the likeliest next event's probability below
	// which an added event is taken to bear on none.
	negligibleGap = 1e-3
)

// probability is that of the outcomes, one after another, after h.
func (m *orderModel) probability(scratch []float64, h history, outcomes []int) float64 {
	product := 1.0
	for _, outcome := range outcomes {
		m.next(scratch, h)
		if product *= scratch[outcome]; outcome != m.end() {
			h = h.after(outcome)
		}
	}
	return product
}
