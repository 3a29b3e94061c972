package cast

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A space holds a sparse vector for each noun, over one kind of context.
type space struct {
	vectors  [][]cell // by noun; a cell's index is a context
	holders  [][]cell // by context; a cell's index is a core noun
	products []float64
}

type cell struct {
	index int
	value float64
}

// A weighting turns a noun's uses in one context, and in all, into a value.
type weighting func(uses, total float64) float64

// rootShare makes a product the Bhattacharyya coefficient of two nouns'
// distributions over contexts: 1 if they are equal, and 0 if disjoint.
func rootShare(uses, total float64) float64 { return math.Sqrt(uses / total) }

// presence makes a product the number of contexts that have both nouns.
func presence(_, _ float64) float64 { return 1 }

func newSpace[K comparable](n *nouns, mentions []Mention, context func(Mention) K, weigh weighting) *space {
	var numbers numeric.Numbering[K]
	contexts := make([][]int, len(n.uses))
	for _, m := range mentions {
		noun := n.ids[m.Head]
		contexts[noun] = append(contexts[noun], numbers.Add(context(m)))
	}
	s := &space{make([][]cell, len(n.uses)), make([][]cell, len(numbers.Values)), make([]float64, n.core)}
	for noun, list := range contexts {
		slices.Sort(list)
		for len(list) > 0 {
			uses, _ := slices.BinarySearch(list, list[0]+1)
			value := weigh(float64(uses), n.uses[noun])
			s.vectors[noun] = append(s.vectors[noun], cell{list[0], value})
			if noun < n.core {
				s.holders[list[0]] = append(s.holders[list[0]], cell{noun, value})
			}
			list = list[uses:]
		}
	}
	return s
}

// dot returns a noun's product with each core noun. The next call reuses the
// slice.
func (s *space) dot(noun int) []float64 {
	clear(s.products)
	for _, context := range s.vectors[noun] {
		for _, other := range s.holders[context.index] {
			s.products[other.index] += context.value * other.value
		}
	}
	return s.products
}

// spread returns the number of contexts that have the noun.
func (s *space) spread(noun int) float64 { return float64(len(s.vectors[noun])) }
