package cluster

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// none is the cluster of a step that is in no event.
const none = 0

// A tally counts, for each draw and label, the steps of each cluster. Like every
// table of this package, it has cluster c at index c-1.
type tally struct {
	draws  [][]uint8
	labels int
	sizes  []float64
	counts []float32 // draw x label x cluster, in rows of a width that suits package lanes
	// Working space.
	sum, ones []float32
	rows      []int32
}

func newTally(draws [][]uint8, clusters []int) *tally {
	k := slices.Max(clusters)
	t := &tally{
		draws: draws, sizes: make([]float64, k),
		sum: make([]float32, lanes.Padded(max(k, 1))), ones: slices.Repeat([]float32{1}, len(draws)), rows: make([]int32, len(draws)),
	}
	for _, draw := range draws {
		t.labels = max(t.labels, int(slices.Max(draw))+1)
	}
	t.counts = make([]float32, len(draws)*t.labels*len(t.sum))
	clear(t.counts) // Fresh memory that is read before it is written costs two page faults.
	for _, c := range clusters {
		if c != none {
			t.sizes[c-1]++
		}
	}
	for s, draw := range draws {
		counts := t.counts[s*t.labels*len(t.sum):]
		for i, c := range clusters {
			if c != none {
				counts[int(draw[i])*len(t.sum)+c-1]++
			}
		}
	}
	return t
}

// partners fills row with the steps of each cluster that share step i's label,
// as a mean over the draws. The step itself is one of them.
func (t *tally) partners(row []float64, i int) []float64 {
	for s, draw := range t.draws {
		t.rows[s] = int32(s*t.labels + int(draw[i]))
	}
	clear(t.sum)
	lanes.Add(t.sum, t.counts, t.rows, t.ones)
	for c := range row {
		row[c] = float64(t.sum[c]) / float64(len(t.draws))
	}
	return row
}

// coAssignment returns the mean co-assignment of every two clusters.
func (t *tally) coAssignment() [][]float64 {
	k, width := len(t.sizes), len(t.sum)
	rows, scales := make([][]int32, k), make([][]float32, k)
	for r := range len(t.counts) / width {
		for a, n := range t.counts[r*width:][:k] {
			if n > 0 {
				rows[a], scales[a] = append(rows[a], int32(r)), append(scales[a], n)
			}
		}
	}
	means := numeric.Square[float64](k)
	for a, row := range means {
		clear(t.sum)
		lanes.Add(t.sum, t.counts, rows[a], scales[a])
		for b := range row {
			row[b] = min(float64(t.sum[b])/(float64(len(t.draws))*t.sizes[a]*t.sizes[b]), 1)
		}
	}
	return means
}

// CoAssignment returns the mean co-assignment of every two clusters.
func CoAssignment(draws [][]uint8, clusters []int) [][]float64 {
	return newTally(draws, clusters).coAssignment()
}

// Support returns each step's mean co-assignment with its cluster,
// and the mean co-assignment of every two clusters.
func Support(draws [][]uint8, clusters []int) (support []float64, coAssignment [][]float64) {
	t := newTally(draws, clusters)
	support, row := make([]float64, len(clusters)), make([]float64, len(t.sizes))
	for i, c := range clusters {
		if c != none {
			n := float64(len(draws))
			support[i] = math.Round(n*t.partners(row, i)[c-1]) / (n * t.sizes[c-1])
		}
	}
	return support, t.coAssignment()
}
