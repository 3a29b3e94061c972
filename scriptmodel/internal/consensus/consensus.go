// Package consensus finds the one partition of the steps that many sampled
// partitions agree on, whatever their labels.
//
// Everything here is a sum over the co-assignment matrix, whose cell (i, j) is
// the share of draws in which steps i and j have one label. That matrix is never
// built: a table of how many steps of each cluster have each label in each draw
// gives the same sums in time and memory linear in the steps.
package consensus

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// linkage is the least mean co-assignment of two clusters that merge.
	linkage = 0.3
	// maxCells bounds the clusters that the search starts from.
	maxCells = 200
	rounds   = 3
)

// Partition returns a cluster, from 1, for each step.
func Partition(draws [][]uint8) []int {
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
	var groups [][]int
	for _, group := range members {
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0])) })
	clusters, k = make([]int, len(draws[0])), min(len(groups), maxCells)
	for c, group := range groups[:k] {
		for _, i := range group {
			clusters[i] = c + 1
		}
	}
	return clusters, k
}

type tally struct {
	draws  [][]uint8
	labels int
	sizes  []float64
	counts []float64 // draw x label x cluster
}

func newTally(draws [][]uint8, clusters []int, k int) *tally {
	t := &tally{draws: draws, sizes: make([]float64, k)}
	for _, draw := range draws {
		t.labels = max(t.labels, int(slices.Max(draw))+1)
	}
	t.counts = make([]float64, len(draws)*t.labels*k)
	for _, c := range clusters {
		if c > 0 {
			t.sizes[c-1]++
		}
	}
	for s, draw := range draws {
		for i, c := range clusters {
			if c > 0 {
				t.row(s, draw[i])[c-1]++
			}
		}
	}
	return t
}

func (t *tally) row(draw int, label uint8) []float64 {
	k := len(t.sizes)
	return t.counts[(draw*t.labels+int(label))*k:][:k]
}

func (t *tally) reassign(clusters []int) {
	shared := make([]float64, len(t.sizes))
	for i := range clusters {
		clear(shared)
		for s, draw := range t.draws {
			floats.Add(shared, t.row(s, draw[i]))
		}
		for c, n := range t.sizes {
			shared[c] /= n + 1
		}
		clusters[i] = floats.MaxIdx(shared) + 1
	}
}

func (t *tally) pairs() [][]float64 {
	k := len(t.sizes)
	pairs := make([][]float64, k)
	for a := range pairs {
		pairs[a] = make([]float64, k)
	}
	for row := range slices.Chunk(t.counts, k) {
		for a, n := range row {
			if n > 0 {
				floats.AddScaled(pairs[a], n, row)
			}
		}
	}
	for a := range pairs {
		floats.Scale(1/float64(len(t.draws)), pairs[a])
	}
	return pairs
}

func (t *tally) merge(clusters []int) int {
	pairs, sizes := t.pairs(), t.sizes
	into := make([]int, len(sizes))
	for c := range into {
		into[c] = c
	}
	for {
		best, x, y := linkage, -1, -1
		for a := range sizes {
			for b := range a {
				if sizes[a] > 0 && sizes[b] > 0 && pairs[a][b] > best*sizes[a]*sizes[b] {
					best, x, y = pairs[a][b]/(sizes[a]*sizes[b]), b, a
				}
			}
		}
		if x < 0 {
			break
		}
		for c := range sizes {
			pairs[x][c] += pairs[y][c]
			pairs[c][x] = pairs[x][c]
			if into[c] == y {
				into[c] = x
			}
		}
		sizes[x], sizes[y] = sizes[x]+sizes[y], 0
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

// Support returns each step's mean co-assignment with its cluster, and the mean
// co-assignment of every two clusters.
func Support(draws [][]uint8, clusters []int, k int) (confidence []float64, coAssignment [][]float64) {
	t := newTally(draws, clusters, k)
	confidence = make([]float64, len(clusters))
	for i, c := range clusters {
		for s, draw := range draws {
			confidence[i] += t.row(s, draw[i])[c-1]
		}
		confidence[i] /= float64(len(draws)) * t.sizes[c-1]
	}
	coAssignment = t.pairs()
	for a, row := range coAssignment {
		for b := range row {
			row[b] /= t.sizes[a] * t.sizes[b]
		}
	}
	return confidence, coAssignment
}
