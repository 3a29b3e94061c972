package gibbs

import (
	"math"
	"slices"
)

// keptReciprocals covers the words of nearly every run.
const keptReciprocals = 16

// weighTypes computes the factors that no step's content affects: the odds of
// realization (Eq. 5.13), of ending a run, and of having no participant.
func (c *Mallows) weighTypes() {
	esd, alpha, repeat := &c.esd, c.model.Realization, c.model.Repetition
	others := float64(c.data.NumESDs() - 1)
	for e, n := range c.realized {
		esd.fresh[e] = (float64(n) + alpha.Yes) / (others - float64(n) + alpha.No)
	}
	if c.model.allowsRuns() {
		for e, n := range c.realized {
			goOn, stop := float64(c.repeated[e])+repeat.Yes, float64(n)+repeat.No
			esd.fresh[e] *= stop / (goOn + stop)
			esd.again[e] = goOn / ((goOn + stop + 1) * esd.fresh[e])
		}
	}
	if c.model.ParticipantTypes == 0 {
		return
	}
	for e, stale := range c.stale {
		if stale {
			c.refreshAbsent(e)
		}
	}
	top := slices.Max(c.logAbsent)
	for e, logAbsent := range c.logAbsent {
		esd.fresh[e] *= max(math.Exp(logAbsent-top), tiny)
	}
}

// weighRun fills row with the weight of the steps [first, end) as one run of
// each type, up to a constant. Counts rise within the run, as Eq. 5.24 has it.
func (c *Mallows) weighRun(row []float64, first, end int) {
	// So few factors cannot take a normalized row out of range.
	const safeFactors = 4
	esd := &c.esd
	copy(row, esd.fresh)
	words := 0
	for j := first; j < end; j++ {
		step := &esd.steps[j]
		for _, word := range step.Words {
			multiplyWord(row, c.words.weights(word), c.reciprocals(words), float64(esd.seen[word]))
			esd.seen[word]++
			if words++; words%safeFactors == 0 {
				normalize(row)
			}
		}
		if j > first {
			for e := range row {
				row[e] *= c.goingOn(e, j-first-1)
			}
		}
		if step.Seed != NoSeed {
			for e := range row {
				row[e] *= c.nameProbability(e, first, j)
			}
		}
		normalize(row)
		for _, p := range c.participants[c.data.Starts[esd.index]+j] {
			c.weighParticipant(row, p)
		}
	}
	c.forgetSeen(first, end)
}

// multiplyWord multiplies row by a word's predictive probability under each type.
func multiplyWord(row, weights, reciprocals []float64, seen float64) {
	weights, reciprocals = weights[:len(row)], reciprocals[:len(row)]
	for e := range row {
		row[e] *= (weights[e] + seen) * reciprocals[e]
	}
}

func (c *Mallows) forgetSeen(first, end int) {
	for j := first; j < end; j++ {
		for _, word := range c.esd.steps[j].Words {
			c.esd.seen[word] = 0
		}
	}
}

// reciprocals returns the inverse denominators of a run's i-th word. Callers
// ask for i in rising order.
func (c *Mallows) reciprocals(i int) []float64 {
	esd := &c.esd
	row := c.row(esd.reciprocals, min(i, keptReciprocals))
	if i >= esd.filled {
		offset := c.words.mass + float64(i)
		for e, total := range c.words.total {
			row[e] = 1 / (float64(total) + offset)
		}
		esd.filled = min(i+1, keptReciprocals)
	}
	return row
}

// goingOn is the factor for one more step in a run of type e that has gone on
// so many times already.
func (c *Mallows) goingOn(e, times int) float64 {
	goOn := float64(c.repeated[e]+times) + c.model.Repetition.Yes
	return goOn / (goOn + float64(c.realized[e]) + c.model.Repetition.No + 1)
}

// weighParticipant turns participant type p from absent to present (Eq. 5.16).
func (c *Mallows) weighParticipant(row []float64, p int) {
	beta := c.model.Participation
	for e := range row {
		n := c.present[e*c.model.ParticipantTypes+p]
		row[e] *= (float64(n) + beta.Yes) / (float64(c.realized[e]-n) + beta.No)
	}
	normalize(row)
}
