package gibbs

import (
	"math"
	"math/bits"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

// MaxRho truncates the prior, far beyond any order that data could tell from a
// fixed one, so that exp(rho) stays harmless.
const MaxRho = 30

// drawRho slice-samples each dispersion from its conjugate posterior
// (Eqs. 5.32 to 5.34), in which nu0 weighs both terms of the prior:
//
//	exp(-rho (sum_d v_de + nu0 v_e0) - (N + nu0) log psi_e(rho))
//
// The last type has no inversions, and so no dispersion.
func (c *Mallows) drawRho() {
	c.sumInversions()
	if c.model.Unordered {
		return
	}
	for e := range len(c.rho) - 1 {
		posterior := c.rhoPosterior(e)
		c.rho[e] = mcmc.Slice(c.rng, func(rho float64) float64 {
			if rho <= 0 || rho > MaxRho {
				return math.Inf(-1)
			}
			return posterior.LogProb(rho)
		}, c.rho[e], 0.5)
	}
	c.refreshPass()
}

// rhoPosterior needs up-to-date inversion sums.
func (c *Mallows) rhoPosterior(e int) dispersion.Prior {
	prior := dispersion.NewPrior(c.model.Rho0, c.model.Nu0, len(c.rho)-e)
	return prior.Update(float64(c.scratch.inversions[e]), float64(c.data.NumESDs()))
}

// RhoPosteriors returns the conditional of each dispersion but the last.
func (c *Mallows) RhoPosteriors() []dispersion.Prior {
	c.sumInversions()
	posteriors := make([]dispersion.Prior, len(c.rho)-1)
	for e := range posteriors {
		posteriors[e] = c.rhoPosterior(e)
	}
	return posteriors
}

func (c *Mallows) refreshPass() {
	types := len(c.rho)
	for low, rho := range c.rho {
		cost, gain := math.Exp(-rho), math.Exp(rho)
		for high := low + 1; high < types; high++ {
			c.pass[low*types+high], c.pass[high*types+low] = cost, gain
		}
	}
}

func (c *Mallows) sumInversions() {
	clear(c.scratch.inversions)
	for d := range c.data.NumESDs() {
		addInversions(c.scratch.inversions, c.order(d))
	}
}

// Inversions returns ESD d's inversion count for every type, realized or not.
func (c *Mallows) Inversions(d int) []int {
	counts := make([]int, len(c.rho))
	addInversions(counts, c.order(d))
	return counts
}

// addInversions adds to sums[e] the number of higher types before e. It is
// mallows.Inversions in linear time and without allocation.
func addInversions(sums []int, order []uint8) {
	var seen [(MaxEventTypes + 63) / 64]uint64
	words := (len(order) + 63) / 64
	for _, e := range order {
		word := int(e / 64)
		sums[e] += bits.OnesCount64(seen[word] >> (e % 64))
		for _, higher := range seen[word+1 : words] {
			sums[e] += bits.OnesCount64(higher)
		}
		seen[word] |= 1 << (e % 64)
	}
}
