package cluster

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A tally counts, for each draw and label, the steps of each cluster.
type tally struct {
	draws  [][]uint8
	labels int
	sizes  []float64
	counts []float64 // draw x label x cluster
}

// newTally counts clusters 1 to k, and leaves out steps in cluster 0.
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

// affinity fills row with step i's damped mean co-assignment with each cluster.
func (t *tally) affinity(row []float64, i int) []float64 {
	clear(row)
	for s, draw := range t.draws {
		floats.Add(row, t.row(s, draw[i]))
	}
	for c, size := range t.sizes {
		row[c] /= float64(len(t.draws)) * (size + damping*float64(len(t.draws[0])))
	}
	return row
}

// Affinity returns each step's damped mean co-assignment with clusters 1 to k.
func Affinity(draws [][]uint8, clusters []int, k int) [][]float64 {
	t, rows := newTally(draws, clusters, k), make([][]float64, len(clusters))
	for i := range rows {
		rows[i] = t.affinity(make([]float64, k), i)
	}
	return rows
}

// pairs sums the co-assignment matrix over every two clusters.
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

// Support returns each step's mean co-assignment with its cluster, and the mean
// co-assignment of every two clusters. Every cluster from 1 to k has a step.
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
