package cluster

import (
	"math"
	"slices"
)

// Agglomerate joins groups by average linkage, best pair first, while a pair's
// mean is above floor. It offers each pair to join, which merges the higher
// number into the lower or refuses. A refused pair is offered again only after
// one of the two has grown. The means are overwritten.
//
// Each group remembers its best partner, so the time is usually quadratic.
func Agglomerate(mean [][]float64, sizes []float64, floor float64, join func(a, b int) bool) {
	l := agglomeration{mean: mean, sizes: slices.Clone(sizes), partner: make([]int, len(sizes)), refused: map[[2]int]bool{}}
	for a := range sizes {
		l.findPartner(a)
	}
	for {
		a := l.best(floor)
		if a < 0 {
			return
		}
		if b := l.partner[a]; join(a, b) {
			l.merge(a, b)
		} else {
			l.refused[[2]int{a, b}] = true
			l.findPartner(a)
		}
	}
}

type agglomeration struct {
	mean [][]float64
	// A group that has joined another has size 0.
	sizes []float64
	// partner is a group's best among those with higher numbers, or -1.
	partner []int
	refused map[[2]int]bool
}

func (l *agglomeration) findPartner(a int) {
	l.partner[a] = -1
	best := math.Inf(-1)
	for b := a + 1; b < len(l.sizes) && l.sizes[a] > 0; b++ {
		if l.sizes[b] > 0 && l.mean[a][b] > best && !l.refused[[2]int{a, b}] {
			l.partner[a], best = b, l.mean[a][b]
		}
	}
}

func (l *agglomeration) best(floor float64) int {
	best := -1
	for a, b := range l.partner {
		if b >= 0 && l.mean[a][b] > floor {
			best, floor = a, l.mean[a][b]
		}
	}
	return best
}

func (l *agglomeration) merge(a, b int) {
	share := l.sizes[b] / (l.sizes[a] + l.sizes[b])
	l.sizes[a], l.sizes[b] = l.sizes[a]+l.sizes[b], 0
	for c := range l.sizes {
		l.mean[a][c] += share * (l.mean[b][c] - l.mean[a][c])
		l.mean[c][a] = l.mean[a][c]
		delete(l.refused, [2]int{min(a, c), max(a, c)})
	}
	for c, p := range l.partner {
		if c == a || c == b || p == a || p == b || c < a && (p < 0 || l.mean[c][a] >= l.mean[c][p]) {
			l.findPartner(c)
		}
	}
}

// Link is [Agglomerate] for a caller that refuses no pair. It names each item's
// group by its lowest member.
func Link(mean [][]float64, sizes []float64, floor float64) []int {
	groups := make([]int, len(sizes))
	for i := range groups {
		groups[i] = i
	}
	Agglomerate(mean, sizes, floor, func(kept, gone int) bool {
		groups[gone] = kept
		return true
	})
	for i, kept := range groups {
		groups[i] = groups[kept]
	}
	return groups
}
