package gibbs

import (
	"cmp"
	"slices"
)

// startESD gives the steps of ESD d random types that rise along its ordering.
func (c *Mallows) startESD(d int) {
	order := c.order(d)
	for place := range order {
		order[place] = uint8(place)
	}
	if c.model.Unordered {
		c.rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	first, end := c.data.Starts[d], c.data.Starts[d+1]
	places := c.rng.Perm(max(len(order), end-first))[:end-first]
	slices.Sort(places)
	for j, place := range places {
		c.events[first+j] = order[place*len(order)/max(len(order), end-first)]
	}
}

// startParticipants gives each of the commonest heads a type of its own, and
// lets the other heads share the last third of the types. From random types a
// chain needs thousands of sweeps to pull common heads apart.
func (c *Mallows) startParticipants() {
	types, frequency := c.model.ParticipantTypes, c.data.headFrequencies()
	typeOf, heads := make([]int, len(frequency)), c.rng.Perm(len(frequency))
	slices.SortStableFunc(heads, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	for rank, head := range heads {
		switch {
		case c.model.FixedParticipants:
			typeOf[head] = head
		case rank < types:
			typeOf[head] = rank
		default:
			typeOf[head] = types - 1 - rank%max(types/3, 1)
		}
	}
	for i, step := range c.data.Steps {
		for m, head := range step.Heads {
			p := typeOf[head]
			for slices.Contains(c.participants[i][:m], p) {
				p = c.rng.IntN(types)
			}
			c.participants[i][m] = p
		}
	}
}
