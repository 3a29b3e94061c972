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
	// linkage is the least mean co-assignment of two clusters that merge.
	linkage = 0.4
	// damping makes every cluster seem larger by this share of the steps. A
	// handful of odd steps then join their nearest event, and do not make one.
	damping = 0.02
	// maxCells bounds the clusters that the search starts from. It is above the
	// number of labels, so that one draw is its own consensus.
	maxCells = 256
	rounds   = 3
)

// Consensus returns a cluster, from 1, for each step. Each draw has a label for
// each step, and there is at least one of both.
func Consensus(draws [][]uint8) []int {
	clusters, k := cells(draws)
	for range rounds {
		newTally(draws, clusters, k).reassign(clusters)
		k = newTally(draws, clusters, k).merge(clusters)
	}
	return clusters
}

// cells groups the steps that the first, middle and last draws all agree on.
// Steps outside the largest groups get cluster 0.
func cells(draws [][]uint8) (clusters []int, k int) {
	members := map[[3]uint8][]int{}
	for i := range draws[0] {
		key := [3]uint8{draws[0][i], draws[len(draws)/2][i], draws[len(draws)-1][i]}
		members[key] = append(members[key], i)
	}
	groups := slices.SortedFunc(maps.Values(members), func(a, b []int) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0]))
	})
	clusters, k = make([]int, len(draws[0])), min(len(groups), maxCells)
	for c, group := range groups[:k] {
		for _, i := range group {
			clusters[i] = c + 1
		}
	}
	return clusters, k
}

// reassign moves each step to the cluster of its highest affinity.
func (t *tally) reassign(clusters []int) {
	affinity := make([]float64, len(t.sizes))
	for i := range clusters {
		clusters[i] = floats.MaxIdx(t.affinity(affinity, i)) + 1
	}
}

// merge joins clusters by average linkage, numbers those that are left from 1,
// and returns how many they are. It uses up the tally.
func (t *tally) merge(clusters []int) int {
	pairs, sizes := t.pairs(), t.sizes
	into := make([]int, len(sizes))
	for c := range into {
		into[c] = c
	}
	for {
		kept, gone, found := closest(pairs, sizes)
		if !found {
			break
		}
		for c := range sizes {
			pairs[kept][c] += pairs[gone][c]
			pairs[c][kept] = pairs[kept][c]
			if into[c] == gone {
				into[c] = kept
			}
		}
		sizes[kept], sizes[gone] = sizes[kept]+sizes[gone], 0
	}
	number, k := make([]int, len(sizes)), 0
	for c, n := range sizes {
		if n > 0 {
			k++
			number[c] = k
		}
	}
	for i, c := range clusters {
		clusters[i] = number[into[c-1]]
	}
	return k
}

// closest finds the two clusters of highest mean co-assignment above the linkage.
func closest(pairs [][]float64, sizes []float64) (first, second int, found bool) {
	best := linkage
	for b := range sizes {
		for a := range b {
			if n := sizes[a] * sizes[b]; n > 0 && pairs[a][b] > best*n {
				best, first, second, found = pairs[a][b]/n, a, b, true
			}
		}
	}
	return first, second, found
}
