package mcmc

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// usable reports whether the chains are equally long, hold at least minDraws
// each, and are finite.
func usable(chains [][]float64, minDraws int) bool {
	for _, chain := range chains {
		if len(chain) != len(chains[0]) || len(chain) < minDraws {
			return false
		}
		if slices.ContainsFunc(chain, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
			return false
		}
	}
	return len(chains) > 0
}

// split halves each chain, so that a drift looks like a disagreement. The
// middle draw of an odd number is dropped.
func split(chains [][]float64) [][]float64 {
	halves := make([][]float64, 0, 2*len(chains))
	for _, chain := range chains {
		half := len(chain) / 2
		halves = append(halves, chain[:half], chain[len(chain)-half:])
	}
	return halves
}

func pooled(chains [][]float64) []float64 {
	all := slices.Concat(chains...)
	slices.Sort(all)
	return all
}

func constant(chains [][]float64) bool {
	all := slices.Concat(chains...)
	return slices.Min(all) == slices.Max(all)
}

func transform(chains [][]float64, f func(float64) float64) [][]float64 {
	out := make([][]float64, len(chains))
	for c, chain := range chains {
		out[c] = make([]float64, len(chain))
		for i, x := range chain {
			out[c][i] = f(x)
		}
	}
	return out
}

// normalScores replaces each draw by the normal quantile of its rank among
// all draws. Ties share their mean rank.
func normalScores(chains [][]float64) [][]float64 {
	sorted := pooled(chains)
	return transform(chains, func(x float64) float64 {
		below := sort.SearchFloat64s(sorted, x)
		upTo := sort.Search(len(sorted), func(i int) bool { return sorted[i] > x })
		rank := float64(below+1+upTo) / 2
		return distuv.UnitNormal.Quantile((rank - 3.0/8) / (float64(len(sorted)) + 1.0/4))
	})
}

// quantile interpolates as R does by default (type 7), which gonum does not offer.
func quantile(sorted []float64, p float64) float64 {
	whole, fraction := math.Modf(p * float64(len(sorted)-1))
	low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	if low == high {
		return low
	}
	return (1-fraction)*low + fraction*high
}

// variances returns the mean variance within chains, and an estimate of the
// posterior's variance that is too high until the chains have mixed.
func variances(chains [][]float64) (within, total float64) {
	means := make([]float64, len(chains))
	for c, chain := range chains {
		mean, variance := stat.MeanVariance(chain, nil)
		means[c] = mean
		within += variance / float64(len(chains))
	}
	n := float64(len(chains[0]))
	return within, within*(n-1)/n + stat.Variance(means, nil)
}
