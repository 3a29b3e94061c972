package edit

import (
	"math"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A kernel says how alike two steps are, from about 0 to 1. It averages
// their words, their groups, their surroundings and, twice, their meanings.
type kernel struct {
	features *text.Features
	meanings [][]float32
	groups   []int
	// neighbours has the groups before and after each step, or -1.
	neighbours [][2]int
	// terms is working space, with a number for every term.
	terms []float64
}

func (d *draft) newKernel(groups []int) *kernel {
	f := d.features
	k := &kernel{f, f.Meanings(), groups, make([][2]int, len(groups)), make([]float64, f.NumTerms)}
	for i, at := range d.steps {
		k.neighbours[i] = [2]int{-1, -1}
		if at.Place > 0 {
			k.neighbours[i][0], k.neighbours[i-1][1] = groups[i-1], groups[i]
		}
	}
	return k
}

// row sets into[j] to the similarity of step a and steps[j].
func (k *kernel) row(into []float64, a int, steps []int) {
	first := &k.features.Steps[a]
	for _, term := range first.Terms {
		k.terms[term.Index] = term.Value
	}
	for j, b := range steps {
		second := &k.features.Steps[b]
		words := second.Terms.Dot(k.terms)
		if a == b || first.SameWording(second) {
			words = 1
		}
		meaning := words
		if k.meanings != nil {
			u, v := k.meanings[a], k.meanings[b]
			// This polynomial kernel, of degree 4, counts close meanings for much more than related ones.
			meaning = (1 + float64(blas32.Implementation().Sdot(len(u), u, 1, v, 1))) / 2
			meaning *= meaning * meaning * meaning
		}
		around := max(0, 1-2*math.Abs(first.Place-second.Place)) +
			numeric.Indicator(k.neighbours[a][0] == k.neighbours[b][0]) + numeric.Indicator(k.neighbours[a][1] == k.neighbours[b][1])
		into[j] = (words + 2*meaning + numeric.Indicator(k.groups[a] == k.groups[b]) + around/3) / 5
	}
	for _, term := range first.Terms {
		k.terms[term.Index] = 0
	}
}

// matrix returns the similarities of every two of some steps.
func (k *kernel) matrix(steps []int) *mat.SymDense {
	m := mat.NewSymDense(len(steps), nil)
	for j, a := range steps {
		k.row(m.RawSymmetric().Data[j*len(steps)+j:(j+1)*len(steps)], a, steps[j:])
	}
	return m
}

// mostCompared bounds the steps that stand for a part.
const mostCompared = 100

// means returns each step's mean similarity to the others of a part.
func (k *kernel) means(steps, part []int) []float64 {
	part = evenlySpaced(part, mostCompared)
	means, row := make([]float64, len(steps)), make([]float64, len(part))
	for j, i := range steps {
		k.row(row, i, part)
		others := len(part)
		for p := range part {
			if part[p] == i && others > 1 {
				row[p], others = 0, others-1
			}
		}
		means[j] = floats.Sum(row) / float64(max(others, 1))
	}
	return means
}

// evenlySpaced returns at most n of some steps.
func evenlySpaced(all []int, n int) []int {
	if len(all) <= n {
		return all
	}
	some := make([]int, n)
	for i := range some {
		some[i] = all[i*len(all)/n]
	}
	return some
}
