package script

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
)

const (
	// lookAhead is how many later steps an added event can bear on, and
	// maxGapCells bounds places x absent events x events. Past that, an added event
	// is weighed by the earlier steps alone. Both bound the time for a long ESD.
	lookAhead, maxGapCells = 4, 10_000_000
	// omission is the prior probability that a writer leaves out an event that is needed.
	omission = 0.1
)

// A Gap is an event that an ESD may have left out.
type Gap struct {
	Event int
	// After is the number of steps before its likeliest place.
	After int
	// Probability is that it is the one, if one event was left out.
	Probability float64
}

// missing returns the events that an ESD may have left out, the likeliest first, and the
// probability that it does not need even the one that it most lacks. The events of a
// branch that it does not take are not left out.
//
// If ESDs like this one have an event w times as often as they lack it, then omissions
// explain a share of omission x w of those that lack it. The others did not need it.
func (p *predictor) missing(v verdict) (gaps []Gap, whole float64) {
	excluded := make([]bool, p.order.end())
	for _, e := range ordering.FirstOccurrences(v.labels) {
		excluded[e] = true
		for _, rival := range p.order.rivals[e] {
			excluded[rival] = true
		}
	}
	gaps = p.order.gaps(v.labels, slices.DeleteFunc(upTo(p.order.end())[1:], func(e int) bool { return excluded[e] }))
	whole, total := 1.0, 0.0
	for i, gap := range gaps {
		w := gap.Probability * v.lacks(gap.Event)
		whole, gaps[i].Probability = min(whole, max(1-omission*w, 1/(1+w))), w
		total += w
	}
	for i := range gaps {
		gaps[i].Probability /= total
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(b.Probability, a.Probability) })
	return gaps, whole
}

// lacks is the probability that no step has the event.
func (v verdict) lacks(e int) float64 {
	none := 1.0
	for _, p := range v.chances {
		none *= 1 - p[e]
	}
	return none
}

// gaps gives each of some events the probability of the labels with it put in,
// over that without, summed over all places.
func (m *orderModel) gaps(labels, events []int) []Gap {
	gaps, best := make([]Gap, len(events)), make([]float64, len(events))
	outcomes := m.outcomes(labels)
	affordable := len(outcomes)*len(gaps) <= maxGapCells/m.end()
	h, next, scratch := m.start(), make([]float64, m.end()+1), make([]float64, m.end()+1)
	for place := range len(labels) + 1 {
		if place > 0 {
			if labels[place-1] == None {
				continue
			}
			h, outcomes = m.after(h, labels[place-1]), outcomes[1:]
		}
		m.next(next, h)
		ahead := outcomes[:min(len(outcomes), lookAhead)]
		without := m.probability(scratch, h, ahead)
		for i, e := range events {
			weight := next[e]
			if affordable {
				weight *= m.probability(scratch, m.after(h, e), ahead) / without
			}
			if weight > best[i] {
				best[i], gaps[i].After = weight, place
			}
			gaps[i].Event = e
			gaps[i].Probability += weight
		}
	}
	return gaps
}

// probability is that of the outcomes, one after another, after h.
func (m *orderModel) probability(scratch []float64, h history, outcomes []int) float64 {
	product := 1.0
	for _, outcome := range outcomes {
		m.next(scratch, h)
		product *= scratch[outcome]
		h = m.after(h, outcome)
	}
	return product
}
