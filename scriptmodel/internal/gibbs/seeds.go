package gibbs

import (
	"cmp"
	"slices"
)

// seedDoubt is the likelihood of an example under any type but the one that its
// name is pinned to. It is not 0, because two examples of one event may lie
// apart in one ESD, where they cannot share a type.
const seedDoubt = 1e-12

func (c *Chain) weighSeed(row []float64, seed int) {
	for e := range row {
		if e != int(c.pins[seed]) {
			row[e] *= seedDoubt
		}
	}
}

// startPins spreads the named events over the types, in the order in which
// their examples tend to come.
func (c *Chain) startPins() {
	position, examples := make([]float64, len(c.pins)), make([]float64, len(c.pins))
	for d := range c.data.NumESDs() {
		steps := c.data.Steps[c.data.Starts[d]:c.data.Starts[d+1]]
		for j, step := range steps {
			if step.Seed != NoSeed {
				examples[step.Seed]++
				position[step.Seed] += (float64(j) + 0.5) / float64(len(steps))
			}
		}
	}
	seeds := c.rng.Perm(len(c.pins))
	slices.SortStableFunc(seeds, func(a, b int) int {
		return cmp.Compare(position[a]/examples[a], position[b]/examples[b])
	})
	free := 0
	for rank, seed := range seeds {
		wanted := int(position[seed] / examples[seed] * float64(c.model.EventTypes))
		e := min(max(wanted, free), c.model.EventTypes-len(seeds)+rank)
		c.pins[seed], free = uint8(e), e+1
	}
}
