package pile

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A vector is a write-up's weight for each item that it has. An item is a word or an event.
type vector = numeric.Sparse

// A group is some write-ups, with the sum of their vectors and its squared length.
type group struct {
	members []int
	sum     []float64
	square  float64
}

func newGroup(members []int, rows []vector, items int) *group {
	g := &group{members: members, sum: make([]float64, items)}
	for _, d := range members {
		rows[d].AddTo(g.sum, 1)
	}
	g.square = floats.Dot(g.sum, g.sum)
	return g
}

func (g *group) size() float64 { return float64(len(g.members)) }

func (g *group) share(item int) float64 { return g.sum[item] / g.size() }

// join merges the two most similar groups for as long as their similarity is
// positive. It returns the groups that are left, the largest first.
func join(groups []*group, similarity func(a, b *group) float64) []*group {
	groups, known := slices.Clone(groups), map[[2]*group]float64{}
	for {
		first, second, highest := -1, -1, 0.0
		for j, b := range groups {
			for i, a := range groups[:j] {
				value, ok := known[[2]*group{a, b}]
				if !ok {
					value = similarity(a, b)
					known[[2]*group{a, b}] = value
				}
				if value > highest {
					first, second, highest = i, j, value
				}
			}
		}
		if first < 0 {
			slices.SortStableFunc(groups, func(a, b *group) int { return len(b.members) - len(a.members) })
			return groups
		}
		a, b := groups[first], groups[second]
		sum := floats.AddTo(make([]float64, len(a.sum)), a.sum, b.sum)
		groups[first] = &group{slices.Concat(a.members, b.members), sum, floats.Dot(sum, sum)}
		groups = slices.Delete(groups, second, second+1)
	}
}

// sample returns at most so many of the values, in their order, and the same ones every time.
func sample[T any](values []T, most int) []T {
	if len(values) <= most {
		return values
	}
	random, kept := rand.New(rand.NewPCG(1, 1)), make([]T, 0, most)
	for i := range values {
		if random.IntN(len(values)-i) < most-len(kept) {
			kept = append(kept, values[i])
		}
	}
	return kept
}
