package gibbs

import "slices"

// An Option is what the swap move makes of one type for one step.
type Option struct {
	// Proposal is the step's row of the table: realization, words and participants.
	Proposal float64
	// Ratio is the posterior of the state in which the step has this type, over
	// that of the present state.
	Ratio float64
}

// Options weighs every type for step j of ESD d, and for the rest of its run.
// The type would trade places with the present one, as in the swap move.
// The chain's state stays as it is.
func (c *Mallows) Options(d, j int) []Option {
	c.open(d)
	defer c.count(d, +1)
	c.findRuns()
	esd := &c.esd
	old := esd.events[j]
	weights := esd.runs[esd.runOf[old]].weights
	options := slices.Repeat([]Option{{Ratio: 1}}, len(weights))
	for e, weight := range weights {
		options[e].Proposal = weight
		if e != int(old) {
			options[e].Ratio = c.swapRatio(old, uint8(e)) * weight / weights[old]
		}
	}
	return options
}
