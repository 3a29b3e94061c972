package baselines

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomESDs returns ESDs of numbered steps, and random similarities between the steps.
func randomESDs(rng *rand.Rand, n int) (esds [][]int, similarity [][]float64) {
	steps := 0
	for range n {
		var esd []int
		for range 1 + rng.IntN(5) {
			esd, steps = append(esd, steps), steps+1
		}
		esds = append(esds, esd)
	}
	return esds, symmetric(steps, func(_, _ int) float64 { return rng.Float64() })
}

// cheapest tries every alignment of two ESDs.
func (al aligner) cheapest(x, y []int) float64 {
	if len(x) == 0 || len(y) == 0 {
		return al.gapCost * float64(len(x)+len(y))
	}
	return min(1-al.similarity[x[0]][y[0]]+al.cheapest(x[1:], y[1:]), al.gapCost+al.cheapest(x[1:], y), al.gapCost+al.cheapest(x, y[1:]))
}

func TestTwoESDsAlignAtTheLeastCost(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		esds, similarity := randomESDs(rng, 2)
		al, cost := aligner{similarity, rng.Float64() / 2}, 0.0
		for _, column := range al.alignAll(esds) {
			if len(column) == 1 {
				cost += al.gapCost
			} else {
				cost += 1 - similarity[column[0]][column[1]]
			}
		}
		if want := al.cheapest(esds[0], esds[1]); math.Abs(cost-want) > 1e-9 {
			t.Fatalf("the alignment costs %v, and the cheapest %v", cost, want)
		}
	}
}

func TestAlignmentKeepsEveryESDInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		esds, similarity := randomESDs(rng, 1+rng.IntN(7))
		columns := aligner{similarity, 0.3}.alignAll(esds)
		if n := len(slices.Concat(columns...)); n != len(similarity) {
			t.Fatalf("%d steps became %d", len(similarity), n)
		}
		for _, esd := range esds {
			last := -1
			for _, step := range esd {
				at := holderOf(columns, step)
				if at <= last {
					t.Fatalf("ESD %v is out of order in %v", esd, columns)
				}
				last = at
			}
		}
	}
}

func holderOf(groups [][]int, step int) int {
	return slices.IndexFunc(groups, func(group []int) bool { return slices.Contains(group, step) })
}

func TestMergedGraphKeepsItsPathsAndHasNoCycle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	merges := 0
	for range 200 {
		esds, similarity := randomESDs(rng, 8)
		g := newGraph(aligner{similarity, 0.2}.alignAll(esds), esds)
		g.mergeSimilar(similarity, 0.45)
		merges += len(g.nodes) - len(slices.DeleteFunc(slices.Clone(g.nodes), func(steps []int) bool { return steps == nil }))
		for a, row := range pathsOf(g.nodes, esds) {
			for b, path := range row {
				if path != g.before(a, b) || path && g.before(b, a) {
					t.Fatalf("nodes %d and %d: a path is %v, and before is %v", a, b, path, g.before(a, b))
				}
			}
		}
	}
	if merges < 100 {
		t.Errorf("only %d merges were tested", merges)
	}
}

// pathsOf finds the paths anew, by Warshall's algorithm.
func pathsOf(nodes, esds [][]int) [][]bool {
	path := make([][]bool, len(nodes))
	for a := range path {
		path[a] = make([]bool, len(nodes))
	}
	for _, esd := range esds {
		for j, step := range esd {
			for _, earlier := range esd[:j] {
				if a, b := holderOf(nodes, earlier), holderOf(nodes, step); a >= 0 && b >= 0 && a != b {
					path[a][b] = true
				}
			}
		}
	}
	for c := range path {
		for a := range path {
			for b := range path {
				path[a][b] = path[a][b] || path[a][c] && path[c][b]
			}
		}
	}
	return path
}
