package cluster

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file finds the one partition of the steps that many sampled
// partitions agree on, whatever their labels.
//
// Everything here is a sum over the co-assignment matrix, whose cell (i, j) is
// the share of draws in which steps i and j have one label. That matrix is never
// built: a table of how many steps of each cluster have each label in each draw
// gives the same sums in time and memory linear in the steps.
//
// The search for the partition is a heuristic, close to average linkage.

const (
	// linkage is the least mean co-assignment of two clusters that are joined. It
	// is high, so that an event that a few chains keep apart survives.
	linkage = 0.65
	// damping makes every cluster seem larger by this share of the steps. A
	// handful of odd steps then join their nearest event, and do not make one.
	damping = 0.007
	// maxCells bounds the clusters that the search starts from. It is above the
	// number of labels, so that one draw is its own consensus.
	maxCells = 256
	rounds   = 2
)

// consensus returns a cluster, from 1, for each step. Each draw has a label for
// each step, and there is at least one of both.
func consensus(draws [][]uint8) []int {
	clusters := cells(draws)
	for range rounds {
		newTally(draws, clusters).reassign(clusters)
		compact(clusters)
		t := newTally(draws, clusters)
		rename(clusters, Link(t.coAssignment(), t.sizes, linkage))
	}
	return clusters
}

// cells groups the steps that the first, middle and last draws all agree on.
// Steps outside the largest groups get cluster 0.
func cells(draws [][]uint8) []int {
	members := map[[3]uint8][]int{}
	for i := range draws[0] {
		key := [3]uint8{draws[0][i], draws[len(draws)/2][i], draws[len(draws)-1][i]}
		members[key] = append(members[key], i)
	}
	groups := slices.SortedFunc(maps.Values(members), func(a, b []int) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0]))
	})
	clusters := make([]int, len(draws[0]))
	for c, group := range groups[:min(len(groups), maxCells)] {
		for _, i := range group {
			clusters[i] = c + 1
		}
	}
	return clusters
}

// reassign moves each step to the cluster of its highest damped mean co-assignment.
func (t *tally) reassign(clusters []int) {
	row, sizes := make([]float64, len(t.sizes)), slices.Clone(t.sizes)
	floats.AddConst(damping*float64(len(clusters)), sizes)
	for i := range clusters {
		floats.Div(t.partners(row, i), sizes)
		clusters[i] = floats.MaxIdx(row) + 1
	}
}

// rename moves the steps of each cluster c to cluster into[c-1]+1, and closes the gaps.
func rename(clusters, into []int) {
	for i, c := range clusters {
		if c != none {
			clusters[i] = into[c-1] + 1
		}
	}
	compact(clusters)
}

// compact numbers the clusters in use from 1, in their order.
func compact(clusters []int) {
	number, k := make([]int, slices.Max(clusters)+1), 0
	for _, c := range clusters {
		number[c] = 1
	}
	for c := range number {
		if number[none] = 0; number[c] > 0 {
			k++
			number[c] = k
		}
	}
	for i, c := range clusters {
		clusters[i] = number[c]
	}
}
