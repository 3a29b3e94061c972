package contrast

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/combin"
)

// tie is the relative difference below which two probabilities are one, but for rounding.
const tie = 1e-7

// test fills in the p-values of Fisher's test, adjusts all p-values, and sorts by them.
//
// The adjustment is Holm's, for discrete tests (Westfall and Wolfinger 1997):
// each test not yet rejected adds its own chance of so small a p-value, which
// for a rare event is 0. So it bounds the chance of any false difference.
func test(all []Comparison) {
	type margins struct{ ours, theirs, yes int }
	marginsOf := func(c Comparison) margins { return margins{c.Ours.Of, c.Theirs.Of, c.Ours.Sum + c.Theirs.Sum} }
	nulls := map[margins]null{}
	for i, c := range all {
		if !c.exact {
			continue
		}
		m := marginsOf(c)
		if _, ok := nulls[m]; !ok {
			nulls[m] = newNull(m.ours, m.theirs, m.yes)
		}
		all[i].P = nulls[m].p[c.Ours.Sum-max(0, m.yes-m.theirs)]
	}
	slices.SortStableFunc(all, func(a, b Comparison) int { return cmp.Compare(a.P, b.P) })
	adjusted := 0.0
	for i, c := range all {
		if adjusted < 1 {
			sum := 0.0
			for _, open := range all[i:] {
				if open.exact {
					sum += nulls[marginsOf(open)].chanceOf(c.P)
				} else if !open.fixed {
					sum += c.P
				}
			}
			adjusted = min(max(adjusted, sum, c.P), 1)
		}
		all[i].Adjusted = adjusted
	}
}

// A null holds the two-sided p-value of each table with some margins, by its
// first cell, and the same values sorted.
type null struct{ p, sorted []float64 }

func newNull(ours, theirs, yes int) null {
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	var chances []float64
	for k := max(0, yes-theirs); k <= min(ours, yes); k++ {
		chances = append(chances, math.Exp(choose(ours, k)+choose(theirs, yes-k)-choose(ours+theirs, yes)))
	}
	rising := slices.Sorted(slices.Values(chances))
	sums := make([]float64, len(rising)+1)
	for i, chance := range rising {
		sums[i+1] = sums[i] + chance
	}
	var n null
	for _, chance := range chances {
		n.p = append(n.p, sums[countUpTo(rising, chance)]/sums[len(rising)])
	}
	n.sorted = slices.Sorted(slices.Values(n.p))
	return n
}

// chanceOf is that of a p-value of at most p: the largest such value that can occur.
func (n null) chanceOf(p float64) float64 {
	if i := countUpTo(n.sorted, p); i > 0 {
		return n.sorted[i-1]
	}
	return 0
}

func countUpTo(sorted []float64, x float64) int {
	return sort.Search(len(sorted), func(i int) bool { return sorted[i] > x*(1+tie) })
}
