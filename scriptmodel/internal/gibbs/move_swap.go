package gibbs

import "bytes"

// swap proposes a new type for each run in proportion to the run's row of the
// table, and lets the old and the new type trade places in the ordering.
//
// The run's own weights cancel against the proposal. What remains is the ratio
// of Mallows probabilities (Eq. 3.15), times W[k][old] / W[k][new] if another
// run k had the new type. The thesis has no such move.
func (c *Mallows) swap() {
	c.findRuns()
	esd := &c.esd
	for k, run := range esd.runs {
		old := esd.events[run.first]
		proposed := uint8(categorical(c.rng, run.weights, 1))
		switch {
		case proposed == old:
		case esd.runOf[proposed] == unrealized:
			c.replace(k, old, proposed)
		case c.rng.Float64() < c.swapRatio(old, proposed):
			exchange(esd.order, bytes.IndexByte(esd.order, old), bytes.IndexByte(esd.order, proposed))
			esd.assign(esd.runOf[proposed], old)
			esd.assign(k, proposed)
		}
	}
}

// replace is the swap of run k's type with an unrealized one. A plain swap would
// pay for two types being out of place. So the ratio is summed over the places
// of whichever type is left unrealized, and that type's place is drawn afterwards.
func (c *Mallows) replace(k int, old, proposed uint8) {
	esd := &c.esd
	here, there := bytes.IndexByte(esd.order, old), bytes.IndexByte(esd.order, proposed)
	_, before := c.weighPlaces(there)
	trade := c.tradeRatio(esd.order, here, there)

	exchange(esd.order, here, there)
	esd.runOf[old] = unrealized
	weights, after := c.weighPlaces(there)
	if c.rng.Float64()*before < trade*after {
		esd.assign(k, proposed)
		shift(esd.order, there, categorical(c.rng, weights, after))
		return
	}
	exchange(esd.order, here, there)
	esd.runOf[old] = k
}

// swapRatio is the factor by which everything but one run's own weight changes
// when that run goes from the old type to the proposed one.
func (c *Mallows) swapRatio(old, proposed uint8) float64 {
	esd := &c.esd
	ratio := c.tradeRatio(esd.order, bytes.IndexByte(esd.order, old), bytes.IndexByte(esd.order, proposed))
	if other := esd.runOf[proposed]; other != unrealized {
		ratio *= esd.runs[other].weights[old] / esd.runs[other].weights[proposed]
	}
	return ratio
}

// tradeRatio is the factor by which an ordering's probability changes when the
// types at two places trade them.
func (c *Mallows) tradeRatio(order []uint8, i, j int) float64 {
	i, j = min(i, j), max(i, j)
	early, late := c.row(c.pass, int(order[i])), int(order[j])
	ratio := early[late]
	for _, between := range order[i+1 : j] {
		ratio *= early[between] * c.pass[int(between)*len(order)+late]
	}
	return ratio
}
