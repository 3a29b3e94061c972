package gibbs

import (
	"bytes"
	"math"
)

// window is the most steps that realize proposes at once in a model with runs.
// A proposal for the whole of a long ESD would hardly ever be accepted.
const window = 12

// realize draws the types of all steps at once, given the ordering. It takes
// the place of Eq. 5.30, which changes one type at a time.
//
// With pi the ordering and W the table, the forward pass is
//
//	F[j][p] = W[j][pi_p] (sum_{q<p} F[j-1][q] + again[pi_p] F[j-1][p])
//
// and a backward draw gives each step a place. Without runs this is a Gibbs
// move. With them it is a Metropolis-Hastings proposal, since W leaves out that
// a run's earlier steps add to the counts that its later steps see.
func (c *Mallows) realize() {
	n := len(c.esd.steps)
	c.esd.runs = c.esd.runs[:0]
	if n <= window || !c.model.allowsRuns() {
		c.realizeWindow(0, n)
		return
	}
	for first := -c.rng.IntN(window); first < n; first += window {
		c.realizeWindow(max(first, 0), min(first+window, n))
	}
}

// realizeWindow redraws the steps [first, end), given the steps around them.
func (c *Mallows) realizeWindow(first, end int) {
	esd := &c.esd
	if !c.forwardPass(first, end) {
		return
	}
	proposal := esd.proposal[:len(esd.events)]
	copy(proposal, esd.events)
	place := len(esd.order)
	if end < len(esd.events) {
		place = bytes.IndexByte(esd.order, esd.events[end])
	}
	for j := end - 1; j >= first; j-- {
		weights := c.row(esd.forward, j+1)
		if place < len(weights) {
			weights = weights[:place+1]
			weights[place] *= esd.again[esd.order[place]]
		}
		total := 0.0
		for _, w := range weights {
			total += w
		}
		if total == 0 {
			return
		}
		place = categorical(c.rng, weights, total)
		proposal[j] = esd.order[place]
	}
	if c.model.allowsRuns() && !bytes.Equal(proposal, esd.events) {
		logRatio := c.logCorrection(proposal, first, end) - c.logCorrection(esd.events, first, end)
		if logRatio < 0 && c.rng.Float64() >= math.Exp(logRatio) {
			return
		}
	}
	copy(esd.events, proposal)
}

// forwardPass fills row j+1 of the forward table for each step j of the window.
// It reports false if every labelling underflows.
func (c *Mallows) forwardPass(first, end int) bool {
	esd := &c.esd
	previous := c.row(esd.forward, first)
	clear(previous)
	start := 1.0 // the weight of all places before the first
	if first > 0 {
		start, previous[bytes.IndexByte(esd.order, esd.events[first-1])] = 0, 1
	}
	scale := 1.0
	for j := first; j < end; j++ {
		cells, next := c.row(esd.cells, j), c.row(esd.forward, j+1)
		earlier, total := start, 0.0
		for p, e := range esd.order {
			next[p] = scale * cells[e] * (earlier + esd.again[e]*previous[p])
			earlier += previous[p]
			total += next[p]
		}
		if total < tiny*tiny*tiny {
			return false
		}
		previous, start, scale = next, 0, 1/total
	}
	return true
}

// logCorrection is the log of a labelling's exact weight over the weight that
// the forward pass gives it, for the runs that touch the window.
func (c *Mallows) logCorrection(events []uint8, first, end int) float64 {
	correction := newLogProduct()
	for start := 0; start < len(events) && start <= end; {
		stop := runEnd(events, start)
		if stop-start > 1 && stop >= first {
			c.correctRun(&correction, int(events[start]), start, stop)
		}
		start = stop
	}
	return correction.log()
}

func (c *Mallows) correctRun(correction *logProduct, e, first, end int) {
	esd := &c.esd
	total := float64(c.words.total[e]) + c.words.mass
	inRun := 0.0
	for j := first; j < end; j++ {
		words := esd.steps[j].Words
		for i, word := range words {
			inStep := 0.0
			for _, earlier := range words[:i] {
				if earlier == word {
					inStep++
				}
			}
			weight := c.words.weights(word)[e]
			exact := (weight + float64(esd.seen[word])) * (total + float64(i))
			correction.times(exact / ((weight + inStep) * (total + inRun)))
			esd.seen[word]++
			inRun++
		}
		if esd.steps[j].Seed != NoSeed {
			correction.times(c.nameProbability(e, first, j) / c.nameProbability(e, j, j))
		}
		if j > first+1 {
			correction.times(c.goingOn(e, j-first-1) / c.goingOn(e, 0))
		}
	}
	c.forgetSeen(first, end)
}
