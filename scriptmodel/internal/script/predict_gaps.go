package script

import "slices"

// These bound the time for a long ESD and a script of many events.
const (
	// lookAhead is how many later steps an added event can bear on.
	lookAhead = 12
	// maxGapCells bounds places x absent events x events. Past it, an added
	// event is weighed by the earlier steps alone.
	maxGapCells = 10_000_000
)

// A Gap is an event that an ESD lacks.
type Gap struct {
	Event int
	// After is the number of steps before its likeliest place.
	After int
	// Probability is that it is the one, if one event was left out.
	Probability float64
}

// missing weighs each event that a labelled ESD lacks, in the order of their
// numbers: by how well it would fit in, and by the clues in the ESD's words.
func (m *predictor) missing(steps []bag, labels []int) []Gap {
	gaps, clues := m.order.gaps(labels), m.clues()
	lift, total := clues.lift(clues.in(steps), m.events+1), 0.0
	for i, gap := range gaps {
		gaps[i].Probability *= lift[gap.Event]
		total += gaps[i].Probability
	}
	for i := range gaps {
		gaps[i].Probability /= total
	}
	return gaps
}

// gaps gives each absent event the probability of the labels with it put in,
// over that without, summed over all places.
func (m *orderModel) gaps(labels []int) []Gap {
	var gaps []Gap
	for e := 1; e < m.end(); e++ {
		if !slices.Contains(labels, e) {
			gaps = append(gaps, Gap{Event: e})
		}
	}
	outcomes := append(slices.DeleteFunc(slices.Clone(labels), func(e int) bool { return e == None }), m.end())
	affordable := len(outcomes)*len(gaps) <= maxGapCells/m.end()
	best := make([]float64, len(gaps))
	h, next, scratch := m.start(), make([]float64, m.end()+1), make([]float64, m.end()+1)
	for place := range len(labels) + 1 {
		if place > 0 {
			if labels[place-1] == None {
				continue
			}
			h, outcomes = h.after(labels[place-1]), outcomes[1:]
		}
		m.next(next, h)
		ahead := outcomes[:min(len(outcomes), lookAhead)]
		without := m.probability(scratch, h, ahead)
		for i, gap := range gaps {
			weight := next[gap.Event]
			if affordable {
				weight *= m.probability(scratch, h.after(gap.Event), ahead) / without
			}
			if weight > best[i] {
				best[i], gaps[i].After = weight, place
			}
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
		if product *= scratch[outcome]; outcome != m.end() {
			h = h.after(outcome)
		}
	}
	return product
}
