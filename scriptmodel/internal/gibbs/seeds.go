package gibbs

// namePrior is each name's pseudo-count in a type's distribution over the named
// events. An example draws its name from that distribution, as it does its words.
// So small a count keeps two names apart, yet lets several types share one, as
// they must where an event is worded in two ways or comes twice in an ESD.
const namePrior = 1e-4

// nameProbability is the predictive probability of example j's name under type
// e, given the other ESDs and the steps from first on that come before it.
func (c *Mallows) nameProbability(e, first, j int) float64 {
	seed := c.esd.steps[j].Seed
	same, all := c.names.weights(seed)[e], float64(c.names.total[e])+c.names.mass
	for _, earlier := range c.esd.steps[first:j] {
		if earlier.Seed == seed {
			same++
		}
		if earlier.Seed != NoSeed {
			all++
		}
	}
	return same / all
}

// NewNames returns the bag in which an example has its name, for a Markov chain.
// The other steps have none.
func NewNames(names [][]int) *Bag { return NewBag(names, namePrior, 1) }
