package gibbs

import "bytes"

// place draws each type's place in the ordering, given the order of the others.
// It takes the place of Eq. 5.31.
//
// The weights of all places come from one running product. Passing a type x
// changes the Mallows probability by a factor of the pass table, and if both
// types are realized they also trade runs.
func (c *Chain) place() {
	c.findRuns()
	order := c.esd.order
	weights := c.scratch.weights[:len(order)]
	for e := range order {
		from := bytes.IndexByte(order, uint8(e))
		weights[from] = 1
		total := 1 + c.weighPlaces(weights, from, +1) + c.weighPlaces(weights, from, -1)
		to := categorical(c.rng, weights, total)
		if to == from {
			continue
		}
		if to > from {
			copy(order[from:to], order[from+1:to+1])
		} else {
			copy(order[to+1:from+1], order[to:from])
		}
		order[to] = uint8(e)
		if c.esd.runOf[e] != unrealized {
			c.esd.followOrder()
		}
	}
}

// weighPlaces fills the weights of the places on one side of from, relative to
// staying, and returns their sum.
func (c *Chain) weighPlaces(weights []float64, from, direction int) float64 {
	esd := &c.esd
	e := int(esd.order[from])
	// Moving e forward past x is x moving back past e.
	start, stride := e*len(weights), 1
	if direction < 0 {
		start, stride = e, len(weights)
	}
	k := esd.runOf[e]
	weight, total := 1.0, 0.0
	for p := from + direction; uint(p) < uint(len(weights)); p += direction {
		x := int(esd.order[p])
		weight *= c.pass[start+x*stride]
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
