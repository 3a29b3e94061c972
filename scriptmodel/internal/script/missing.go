package script

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// lookAhead is how many later steps an added event can bear on, and
	// maxGapCells bounds places x absent events x events. Past that, an added event
	// is weighed by the earlier steps alone. Both bound the time for a long ESD.
	lookAhead, maxGapCells = 12, 10_000_000
	// An event that a step was given is listed as left out only if the step may be
	// something else, with the probability leastDoubt, and the event then takes
	// leastShare of the whole. Otherwise every ESD would seem to lack all that it has.
	leastDoubt, leastShare = 0.01, 0.2
)

// A Gap is an event that an ESD may have left out.
type Gap struct {
	Event int
	// After is the number of steps before its likeliest place.
	After int
	// Probability is that it is the one, if one event was left out.
	Probability float64
}

// Missing returns the events that an ESD may have left out, the likeliest first,
// and the probability that it left out none. Before its steps are read, an ESD is
// as likely to be whole as to have lost one of them at random. The events of a
// branch that it does not take are not left out.
func (l *Labelled) Missing(esd int) (gaps []Gap, whole float64) {
	v, order := l.verdict(esd), l.Script.predictor().order
	absent := slices.DeleteFunc(upTo(order.end())[1:], func(e int) bool { return slices.Contains(v.labels, e) })
	for _, e := range v.labels {
		absent = slices.DeleteFunc(absent, func(other int) bool { return slices.Contains(order.rivals[e], other) })
	}
	gaps = order.gaps(v.labels, absent)
	// The steps beside a gap are drawn to its event, and a vague one may take it.
	for e := 1; e < order.end(); e++ {
		if slices.Contains(v.labels, e) && v.lacks(e) > leastDoubt {
			gaps = append(gaps, order.gaps(v.without(e), []int{e})...)
		}
	}
	for i, gap := range gaps {
		gaps[i].Probability *= v.lacks(gap.Event)
	}
	least := leastShare * totalWeight(gaps)
	gaps = slices.DeleteFunc(gaps, func(gap Gap) bool { return gap.Probability < least && slices.Contains(v.labels, gap.Event) })
	whole = 1 / (1 + totalWeight(gaps)/float64(len(v.labels)+1))
	// The words tell which event it is, and not whether there is one.
	clues := l.Script.predictor().clues()
	lift := clues.lift(clues.in(stemsOf(v.steps)), order.end())
	for i, gap := range gaps {
		gaps[i].Probability *= lift[gap.Event]
	}
	total := totalWeight(gaps)
	for i := range gaps {
		gaps[i].Probability /= total
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(b.Probability, a.Probability) })
	return gaps, whole
}

func totalWeight(gaps []Gap) (total float64) {
	for _, gap := range gaps {
		total += gap.Probability
	}
	return total
}

// lacks is the probability that no step has the event.
func (v verdict) lacks(e int) float64 {
	none := 1.0
	for _, p := range v.chances {
		none *= 1 - p[e]
	}
	return none
}

// without returns the labels with each step of the event given its second best.
func (v verdict) without(e int) []int {
	labels := slices.Clone(v.labels)
	for j := range labels {
		if labels[j] == e {
			p := slices.Clone(v.chances[j])
			p[e] = 0
			labels[j] = floats.MaxIdx(p)
		}
	}
	return labels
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
