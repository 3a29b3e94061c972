package ordering

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Arrange seeks the order of items that most pairs are expected to agree with,
// where before.At(i, j) is the weight of i coming before j. It is a heuristic: it
// sorts them by their expected places, and then moves one at a time while that helps.
func Arrange(before mat.Matrix) []int {
	n, _ := before.Dims()
	order, wins := make([]int, n), make([]float64, n)
	lead := numeric.Square[float64](n) // by how much i before j outweighs j before i
	for i := range n {
		order[i] = i
		for j := range n {
			ahead, behind := before.At(i, j), before.At(j, i)
			if lead[i][j] = ahead - behind; ahead+behind > 0 {
				wins[i] += lead[i][j] / (ahead + behind)
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(wins[j], wins[i]) })
	rounding := 1e-12 * mat.Sum(before)
	cost := make([]float64, n) // of each place, over that of the first
	for moved := true; moved; {
		moved = false
		for i := range n {
			from := slices.Index(order, i)
			order = slices.Delete(order, from, from+1)
			for place, j := range order {
				cost[place+1] = cost[place] + lead[i][j]
			}
			to := floats.MinIdx(cost)
			if cost[to] >= cost[from]-rounding {
				to = from
			}
			order, moved = slices.Insert(order, to, i), moved || to != from
		}
	}
	return order
}
