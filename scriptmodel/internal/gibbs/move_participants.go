package gibbs

import "math"

// drawParticipants draws the type of each mention in ESD d (Eq. 5.29):
//
//	P(p) ~ (N^{e,p} + beta+) / (N^e - 1 - N^{e,p} + beta-) * (N_w^p + delta_p^w) / (N^p + sum delta_p)
//
// over the types that the step's other mentions leave free, times the
// regularizer of Eq. 5.37.
func (c *Mallows) drawParticipants(d int) {
	if c.model.ParticipantTypes == 0 || c.model.FixedParticipants {
		return
	}
	c.scratch.sharpen.set(c.epsilon())
	for i := c.data.Starts[d]; i < c.data.Starts[d+1]; i++ {
		e, types := int(c.events[i]), c.participants[i]
		present := c.presentIn(e)
		for m, head := range c.data.Steps[i].Heads {
			old := types[m]
			present[old]--
			c.heads.add(head, old, -1)
			weights := c.weighMention(e, head)
			for other, p := range types {
				if other != m {
					weights[p] = 0
				}
			}
			total := 0.0
			for _, w := range weights {
				total += w
			}
			types[m] = categorical(c.rng, weights, total)
			present[types[m]]++
			c.heads.add(head, types[m], +1)
			if c.heads.followsLabels() {
				c.heads.relabelled(c.rng, head, old, types[m])
			}
			c.stale[e] = c.stale[e] || types[m] != old
		}
	}
}

func (c *Mallows) weighMention(e, head int) []float64 {
	beta, heads := c.model.Participation, c.heads
	others := float64(c.realized[e]-1) + beta.No
	weights := c.scratch.weights[:heads.types]
	present, counts := c.presentIn(e), heads.count[head*heads.types:]
	for p, weight := range heads.weights(head) {
		n := float64(present[p])
		weight *= (n + beta.Yes) * c.scratch.sharpen.factors[counts[p]]
		weights[p] = weight / ((others - n) * (float64(heads.total[p]) + heads.mass))
	}
	return weights
}

// epsilon follows section 7.2: 0 at first, and from sweep 500 one increment
// more every 100 sweeps. The cap, which the thesis never reaches, keeps the
// weights finite.
func (c *Mallows) epsilon() float64 {
	const start, period, most = 500, 100, 10
	return min(c.model.Regularization*float64(max(c.sweeps-start, 0)/period), most)
}

// A sharpener tabulates P(type | head)^epsilon, up to a constant, by the count
// of the head under the type. It is a heuristic: no joint has these conditionals.
type sharpener struct {
	epsilon float64
	factors []float64
}

func newSharpener(data *Data) sharpener {
	most := 0
	for _, n := range data.headFrequencies() {
		most = max(most, n)
	}
	return sharpener{epsilon: -1, factors: make([]float64, most)}
}

func (s *sharpener) set(epsilon float64) {
	// Without smoothing, a head that occurs once could take no type at all.
	const smoothing = 0.1
	if epsilon == s.epsilon {
		return
	}
	s.epsilon = epsilon
	for n := range s.factors {
		s.factors[n] = math.Pow(float64(n)+smoothing, epsilon)
	}
}
