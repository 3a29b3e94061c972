package mcmc

import "math"

// RHat returns the rank-normalized split R-hat: the larger of the values for
// the draws and for their distances from the median. It is near 1 when the
// chains agree; above 1.01 they have not mixed. It needs 4 draws a chain, and
// with one chain compares its halves.
func RHat(chains [][]float64) float64 {
	if !usable(chains, 4) {
		return math.NaN()
	}
	median := quantile(pooled(chains), 0.5)
	folded := transform(chains, func(x float64) float64 { return math.Abs(x - median) })
	bulk, tail := rankRHat(chains), rankRHat(folded)
	// Two equally frequent values fold to a constant. The bulk still tells
	// whether the chains agree, where R's posterior gives up.
	if tail > bulk {
		return tail
	}
	return bulk
}

func rankRHat(chains [][]float64) float64 {
	halves := split(chains)
	if constant(halves) {
		return math.NaN()
	}
	within, total := variances(normalScores(halves))
	return math.Sqrt(total / within)
}
