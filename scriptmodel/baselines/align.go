package baselines

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
)

// An alignment is a row of columns, each with at most one step of every ESD.
type alignment [][]int

// An aligner holds the costs of an alignment.
type aligner struct {
	similarity [][]float64
	gapCost    float64
}

// alignAll is progressive multiple sequence alignment: it aligns every two ESDs
// to see how alike they are, and then joins alignments, the most alike first.
func (al aligner) alignAll(esds [][]int) alignment {
	parts, sizes := make([]alignment, len(esds)), make([]float64, len(esds))
	for d, steps := range esds {
		parts[d], sizes[d] = slices.Collect(slices.Chunk(steps, 1)), 1
	}
	likeness := symmetric(len(esds), func(a, b int) float64 {
		return -al.costs(parts[a], parts[b])[0][0] / float64(len(parts[a])+len(parts[b]))
	})
	cluster.Agglomerate(likeness, sizes, math.Inf(-1), func(a, b int) bool {
		parts[a] = al.align(parts[a], parts[b])
		return true
	})
	return parts[0]
}

// costs fills the table of Needleman and Wunsch: cell (i, j) is the least cost
// of aligning x[i:] with y[j:].
func (al aligner) costs(x, y alignment) [][]float64 {
	cost := numeric.Table[float64](len(x)+1, len(y)+1)
	for i := len(x); i >= 0; i-- {
		for j := len(y); j >= 0; j-- {
			if i == len(x) || j == len(y) {
				cost[i][j] = al.gapCost * float64(len(x)-i+len(y)-j)
				continue
			}
			together := cost[i+1][j+1] + 1 - meanBetween(al.similarity, x[i], y[j])
			cost[i][j] = min(together, cost[i+1][j]+al.gapCost, cost[i][j+1]+al.gapCost)
		}
	}
	return cost
}

// align returns the cheapest alignment of two alignments' columns. Where columns
// of both stay unaligned, the one that is less far into its own goes first.
func (al aligner) align(x, y alignment) alignment {
	cost := al.costs(x, y)
	var joined alignment
	i, j := 0, 0
	for i < len(x) && j < len(y) {
		const rounding = 1e-9
		skipX := cost[i+1][j]+al.gapCost <= cost[i][j]+rounding
		skipY := cost[i][j+1]+al.gapCost <= cost[i][j]+rounding
		switch {
		case skipX && (!skipY || i*len(y) <= j*len(x)):
			joined, i = append(joined, x[i]), i+1
		case skipY:
			joined, j = append(joined, y[j]), j+1
		default:
			joined, i, j = append(joined, slices.Concat(x[i], y[j])), i+1, j+1
		}
	}
	return slices.Concat(joined, x[i:], y[j:])
}
