package mcmc

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// minESSDraws gives each half of a chain two pairs of lags to look at. With
// fewer, the estimate would not depend on the draws.
const minESSDraws = 12

// BulkESS returns the number of independent draws that would locate the
// centre of the distribution as well as the chains do. It needs 12 draws a chain.
func BulkESS(chains [][]float64) float64 {
	if !usable(chains, minESSDraws) {
		return math.NaN()
	}
	return effectiveSize(normalScores(split(chains)))
}

// TailESS returns the smaller of the effective sample sizes of the 5% and the
// 95% quantile. It needs 12 draws a chain, and is NaN if the highest value
// makes up over 5% of them.
func TailESS(chains [][]float64) float64 {
	if !usable(chains, minESSDraws) {
		return math.NaN()
	}
	sorted := pooled(chains)
	return min(sizeBelow(chains, quantile(sorted, 0.05)), sizeBelow(chains, quantile(sorted, 0.95)))
}

func sizeBelow(chains [][]float64, limit float64) float64 {
	return effectiveSize(split(transform(chains, func(x float64) float64 {
		if x <= limit {
			return 1
		}
		return 0
	})))
}

// effectiveSize divides the number of draws by their autocorrelation time,
// which it sums over Geyer's initial monotone sequence of pairs of lags.
func effectiveSize(chains [][]float64) float64 {
	if constant(chains) {
		return math.NaN()
	}
	n := len(chains[0])
	correlation := autocorrelation(chains)
	sum, ceiling := 0.0, math.Inf(1)
	even, odd := 1.0, correlation(1)
	for lag := 0; lag < n-5 && even+odd > 0; lag += 2 {
		ceiling = min(ceiling, even+odd)
		sum += ceiling
		even, odd = correlation(lag+2), correlation(lag+3)
	}
	time := 2*sum - 1
	// The next even lag steadies the estimate for chains that alternate.
	if even > 0 || even+odd >= 0 {
		time += even
	}
	draws := float64(len(chains) * n)
	return draws / max(time, 1/math.Log10(draws))
}

// autocorrelation returns the correlation of draws by lag, counting
// differences between chains as correlation.
func autocorrelation(chains [][]float64) func(lag int) float64 {
	within, total := variances(chains)
	centred := make([][]float64, len(chains))
	for c, chain := range chains {
		centred[c] = slices.Clone(chain)
		floats.AddConst(-stat.Mean(chain, nil), centred[c])
	}
	n := len(chains[0])
	return func(lag int) float64 {
		sum := 0.0
		for _, chain := range centred {
			sum += floats.Dot(chain[:n-lag], chain[lag:])
		}
		return 1 - (within-sum/float64(n*len(chains)))/total
	}
}
