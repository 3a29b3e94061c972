package gibbs

import (
	"bytes"
	"math"
)

// replaceEvents is Eq. 5.30: it takes one realized type out and draws its
// successor among all types that are then free. The ordering stays, so the
// runs between the two types' places shift by one.
//
// The thesis visits the steps in turn. A shift changes which type a step has,
// so only a random choice keeps the posterior; there is one for each run.
func (c *Mallows) replaceEvents() {
	c.findRuns()
	esd := &c.esd
	logCells := c.logRunWeights()
	logWeights := c.scratch.weights[:len(esd.order)]
	for range esd.runs {
		esd.runOf[esd.events[esd.runs[c.rng.IntN(len(esd.runs))].first]] = unrealized
		// A type that comes before the newcomer takes run k, and not run k+1.
		k, shifted := 0, 0.0
		for p, e := range esd.order {
			if esd.runOf[e] == unrealized {
				logWeights[p] = shifted + c.row(logCells, k)[e]
				continue
			}
			logWeights[p] = math.Inf(-1)
			shifted += c.row(logCells, k)[e] - c.row(logCells, k+1)[e]
			k++
		}
		esd.runOf[esd.order[categoricalLog(c.rng, logWeights)]] = 0
		esd.followOrder()
	}
}

// drawInversions is Eq. 5.31: it draws each inversion count v_e given the others.
//
// Raising v_e by one trades e with the next higher type in the ordering, over
// the heads of the lower types between them. That can reorder realized types
// even when e is not realized, so the likelihood is never skipped.
func (c *Mallows) drawInversions() {
	c.findRuns()
	esd := &c.esd
	logCells := c.logRunWeights()
	for e := range len(esd.order) - 1 {
		logWeights := c.scratch.weights[:len(esd.order)-e]
		place := bytes.IndexByte(esd.order, uint8(e))
		for moved := true; moved; {
			place, moved = tradeWithHigher(esd.order, place, -1)
		}
		for v := range logWeights {
			logWeights[v] = c.logLikelihood(logCells) - c.rho[e]*float64(v)
			place, _ = tradeWithHigher(esd.order, place, +1)
		}
		for range len(logWeights) - 1 - categoricalLog(c.rng, logWeights) {
			place, _ = tradeWithHigher(esd.order, place, -1)
		}
	}
	esd.followOrder()
}

// tradeWithHigher trades the type at a place with the nearest higher type in a
// direction, if there is one, and returns its new place.
func tradeWithHigher(order []uint8, place, direction int) (int, bool) {
	for p := place + direction; p >= 0 && p < len(order); p += direction {
		if order[p] > order[place] {
			exchange(order, place, p)
			return p, true
		}
	}
	return place, false
}

// logRunWeights returns the logs of the runs' weights, run by run.
func (c *Mallows) logRunWeights() []float64 {
	for k, run := range c.esd.runs {
		logs := c.row(c.esd.forward, k)
		for e, weight := range run.weights {
			logs[e] = math.Log(weight)
		}
	}
	return c.esd.forward
}

// logLikelihood deals the runs to the realized types along the ordering.
func (c *Mallows) logLikelihood(logCells []float64) float64 {
	sum, row := 0.0, 0
	for _, e := range c.esd.order {
		if c.esd.runOf[e] != unrealized {
			sum += logCells[row+int(e)]
			row += len(c.esd.order)
		}
	}
	return sum
}
