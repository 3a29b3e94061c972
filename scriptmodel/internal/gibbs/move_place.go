package gibbs

import "bytes"

// placePeriod spreads the draws of an ESD's places over so many sweeps. Drawing
// all of them takes time quadratic in the types, and mixes little better.
const placePeriod = 5

// place draws the place of every stride-th type in the ordering, given the
// order of the others. It takes the place of Eq. 5.31.
func (c *Mallows) place(first, stride int) {
	c.findRuns()
	for e := first; e < len(c.esd.order); e += stride {
		from := bytes.IndexByte(c.esd.order, uint8(e))
		weights, total := c.weighPlaces(from)
		if to := categorical(c.rng, weights, total); to != from {
			shift(c.esd.order, from, to)
			if c.esd.runOf[e] != unrealized {
				c.esd.followOrder()
			}
		}
	}
}

func (c *Mallows) placeAll() { c.place(0, 1) }

// shift moves the type at one place to another; those between close up.
func shift(order []uint8, from, to int) {
	e := order[from]
	if to > from {
		copy(order[from:to], order[from+1:to+1])
	} else {
		copy(order[to+1:from+1], order[to:from])
	}
	order[to] = e
}

// weighPlaces weighs every place for the type at from, relative to staying.
//
// The weights come from one running product. Passing a type x changes the
// Mallows probability by a factor of the pass table, and if both types are
// realized they also trade runs.
func (c *Mallows) weighPlaces(from int) (weights []float64, total float64) {
	weights = c.scratch.weights[:len(c.esd.order)]
	weights[from] = 1
	return weights, 1 + c.weighSide(weights, from, +1) + c.weighSide(weights, from, -1)
}

// weighSide fills the weights on one side of from, and returns their sum.
func (c *Mallows) weighSide(weights []float64, from, direction int) float64 {
	esd := &c.esd
	order, pass := esd.order[:len(weights)], c.pass
	e := int(order[from])
	// Moving e forward past x is x moving back past e.
	start, stride := e*len(order), 1
	if direction < 0 {
		start, stride = e, len(order)
	}
	k := esd.runOf[e]
	weight, total := 1.0, 0.0
	for p := from + direction; uint(p) < uint(len(order)); p += direction {
		x := int(order[p])
		weight *= pass[start+x*stride]
		if k != unrealized && esd.runOf[x] != unrealized {
			here, there := esd.runs[k].weights, esd.runs[k+direction].weights
			weight *= here[x] * there[e] / (here[e] * there[x])
			k += direction
		}
		if weight > huge {
			weight = huge
		}
		weights[p] = weight
		total += weight
	}
	return total
}
