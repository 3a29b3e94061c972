package gibbs

import "bytes"

// relabelPeriod is the number of sweeps from one round of proposals to the next.
const relabelPeriod = 2

// relabel proposes, for each pair of neighbouring types, that they trade
// numbers throughout the corpus. The canonical order is the order of the
// numbers, so without this move two events that start out the wrong way round
// stay so, and an unused type never gets to where one is needed.
//
// Each ordering stays as it is where the steps allow, and else the two types
// trade places in it. The proposal is its own inverse and only the Mallows
// factor changes, so that factor's ratio decides. The thesis has no such move.
func (c *Mallows) relabel() {
	for a := range uint8(c.model.EventTypes - 1) {
		ratio := newLogProduct()
		for d := range c.data.NumESDs() {
			if i, j, must := c.mustTrade(d, a, a+1); must {
				ratio.times(c.tradeRatio(c.order(d), i, j))
			}
		}
		if -c.rng.ExpFloat64() < ratio.log() {
			c.exchangeTypes(a, a+1)
		}
	}
}

// mustTrade reports whether ESD d's steps would no longer follow its ordering
// if two types traded numbers. It also returns their places.
func (c *Mallows) mustTrade(d int, a, b uint8) (i, j int, must bool) {
	order, events := c.order(d), c.events[c.data.Starts[d]:c.data.Starts[d+1]]
	hasA, hasB := bytes.IndexByte(events, a) >= 0, bytes.IndexByte(events, b) >= 0
	if !hasA && !hasB {
		return 0, 0, false
	}
	i, j = bytes.IndexByte(order, a), bytes.IndexByte(order, b)
	if hasA && hasB {
		return i, j, true
	}
	for _, between := range order[min(i, j)+1 : max(i, j)] {
		if bytes.IndexByte(events, between) >= 0 {
			return i, j, true
		}
	}
	return i, j, false
}

func (c *Mallows) exchangeTypes(a, b uint8) {
	for d := range c.data.NumESDs() {
		if i, j, must := c.mustTrade(d, a, b); must {
			exchange(c.order(d), i, j)
		}
	}
	exchangeLabels(c.events, a, b)
	exchange(c.realized, int(a), int(b))
	exchange(c.repeated, int(a), int(b))
	c.words.exchange(int(a), int(b))
	c.names.exchange(int(a), int(b))
	presentA, presentB := c.presentIn(int(a)), c.presentIn(int(b))
	for p := range presentA {
		presentA[p], presentB[p] = presentB[p], presentA[p]
	}
	c.stale[a], c.stale[b] = true, true
}

func exchangeLabels(labels []uint8, a, b uint8) {
	for i, label := range labels {
		switch label {
		case a:
			labels[i] = b
		case b:
			labels[i] = a
		}
	}
}
