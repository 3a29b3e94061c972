package baselines

import (
	"math/big"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
)

// A graph is a temporal script graph. It keeps its paths, since "before" is
// reachability, and has no cycle.
type graph struct {
	// nodes holds each node's steps. A node that has joined another has none.
	nodes [][]int
	// Bit b of later[a] is set if a path leads from node a to node b.
	later []big.Int
}

// newGraph makes a node of each column with several steps, and an edge wherever
// an ESD goes from one node to the next.
func newGraph(columns alignment, esds [][]int) *graph {
	g := &graph{nodes: slices.DeleteFunc(slices.Clone(columns), func(steps []int) bool { return len(steps) < 2 })}
	g.later = make([]big.Int, len(g.nodes))
	esdOf := map[int]int{}
	for d, steps := range esds {
		for _, i := range steps {
			esdOf[i] = d
		}
	}
	nextNode := map[int]int{} // of each ESD
	for a, steps := range slices.Backward(g.nodes) {
		for _, i := range steps {
			if b, ok := nextNode[esdOf[i]]; ok {
				g.lead(a, b)
			}
			nextNode[esdOf[i]] = a
		}
	}
	return g
}

func (g *graph) before(a, b int) bool { return g.later[a].Bit(b) == 1 }

// lead records that a leads to b, and so to all that b leads to.
func (g *graph) lead(a, b int) {
	g.later[a].Or(&g.later[a], &g.later[b]).SetBit(&g.later[a], b, 1)
}

// mergeSimilar merges the nodes whose steps have a mean similarity above floor.
func (g *graph) mergeSimilar(similarity [][]float64, floor float64) {
	sizes := make([]float64, len(g.nodes))
	for a, steps := range g.nodes {
		sizes[a] = float64(len(steps))
	}
	mean := symmetric(len(g.nodes), func(a, b int) float64 { return meanBetween(similarity, g.nodes[a], g.nodes[b]) })
	cluster.Agglomerate(mean, sizes, floor, g.merge)
}

// merge moves node b into node a, unless a third lies between them, which would
// close a cycle.
func (g *graph) merge(a, b int) bool {
	for c := range g.nodes {
		if g.before(a, c) && g.before(c, b) || g.before(b, c) && g.before(c, a) {
			return false
		}
	}
	g.lead(a, b)
	g.later[a].SetBit(&g.later[a], a, 0).SetBit(&g.later[a], b, 0)
	g.nodes[a], g.nodes[b], g.later[b] = slices.Concat(g.nodes[a], g.nodes[b]), nil, big.Int{}
	for c := range g.nodes {
		if g.before(c, a) || g.before(c, b) {
			g.lead(c, a)
			g.later[c].SetBit(&g.later[c], b, 0)
		}
	}
	return true
}
