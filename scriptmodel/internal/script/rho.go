package script

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
)

// A dispersion is positive, and maxRho bounds it as it does in the chains.
const minRho, maxRho = 1e-9, 30

// estimateRho returns the posterior of the dispersion of each event but the
// last, given the reported labels. Each ESD is taken for a Mallows ordering of
// just the events that it has.
func estimateRho(esds [][]int, events int, priors Priors) []Interval {
	sums := make([]int, events)
	// sizes[e][m] counts the ESDs in which e could have m+1 inversion counts.
	sizes := numeric.Square[int](events)
	for _, labels := range esds {
		sequence := ordering.FirstOccurrences(labels)
		for i, e := range sequence {
			sums[e-1] += inversions(sequence, i)
			sizes[e-1][countAbove(sequence, e)]++
		}
	}
	rho := make([]Interval, events-1)
	for e := range rho {
		prior := dispersion.NewPrior(priors.Rho0, priors.Nu0, events-e)
		rho[e] = RhoInterval(func(rho float64) float64 {
			sum := prior.LogProb(rho) - rho*float64(sums[e])
			for m, esds := range sizes[e] {
				if m > 0 && esds > 0 {
					sum -= float64(esds) * dispersion.LogPsi(rho, m+1)
				}
			}
			return sum
		})
	}
	return rho
}

// RhoInterval integrates a log-concave density of a dispersion on a grid, which it
// first narrows to where the mass is.
func RhoInterval(logDensity func(rho float64) float64) Interval {
	const points, negligible = 128, 16
	grid, weights := make([]float64, points), make([]float64, points)
	low, high := minRho, float64(maxRho)
	for range 3 {
		floats.Span(grid, low, high)
		for i, rho := range grid {
			weights[i] = logDensity(rho)
		}
		top := slices.Max(weights)
		first, last := points, 0
		for i, w := range weights {
			if weights[i] = math.Exp(w - top); w > top-negligible {
				first, last = min(first, i), i
			}
		}
		low, high = grid[max(first-1, 0)], grid[min(last+1, points-1)]
	}
	// A grid point's weight reaches half a cell beyond it.
	at := func(p float64) float64 {
		return stat.Quantile(p, stat.LinInterp, grid, weights) + (grid[1]-grid[0])/2
	}
	return Interval{at(0.5), at(lowQuantile), at(highQuantile)}
}
