package events

import (
	"math"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A stepPair compares two steps. Each field is a kernel, and is 1 for a step and itself.
type stepPair struct{ words, meaning, group, place, previous, next float64 }

var stepPairFeatures = []weights.Feature[stepPair]{
	{Name: "words", Value: func(p *stepPair) float64 { return p.words }},
	{Name: "meaning", Value: func(p *stepPair) float64 { return p.meaning }},
	{Name: "are in one group", Value: func(p *stepPair) float64 { return p.group }},
	{Name: "place", Value: func(p *stepPair) float64 { return p.place }},
	{Name: "follow the same", Value: func(p *stepPair) float64 { return p.previous }},
	{Name: "precede the same", Value: func(p *stepPair) float64 { return p.next }},
	{Name: "intercept", Value: func(*stepPair) float64 { return 1 }},
}

// A Kernel says how alike two steps are, from about 0 to 1, for learning from a few
// answers. It is not safe for concurrent use.
type Kernel struct {
	// Groups has each step's event before any answer.
	Groups   []int
	features *text.Features
	meanings [][]float32
	// neighbours has the groups before and after each step, or -1.
	neighbours [][2]int
	// shares are the weights of the features but the intercept. They are not negative,
	// so that their sum is a kernel too, and they add up to 1.
	shares []float64
	// terms is working space, with a number for every term.
	terms []float64
	pair  stepPair
}

// NewKernel compares the steps of f.
func NewKernel(f *text.Features, groups []int) *Kernel {
	k := &Kernel{Groups: groups, features: f, meanings: f.Meanings(), neighbours: make([][2]int, len(groups)), terms: make([]float64, f.NumTerms)}
	for _, feature := range stepPairFeatures[:len(stepPairFeatures)-1] {
		k.shares = append(k.shares, max(f.Text().Weights().Values[Similar][feature.Name], 0))
	}
	floats.Scale(1/floats.Sum(k.shares), k.shares)
	for at := range f.Text().All() {
		if k.neighbours[at.Index] = [2]int{-1, -1}; at.Place > 0 {
			k.neighbours[at.Index][0], k.neighbours[at.Index-1][1] = groups[at.Index-1], groups[at.Index]
		}
	}
	return k
}

// compare yields the index of each of some steps, and how it compares with step a.
func (k *Kernel) compare(a int, steps []int, yield func(j int, p *stepPair)) {
	first, p := &k.features.Steps[a], &k.pair
	first.Terms.AddTo(k.terms, 1)
	for j, b := range steps {
		second := &k.features.Steps[b]
		if p.words = second.Terms.Dot(k.terms); a == b || first.SameWording(second) {
			p.words = 1
		}
		if p.meaning = p.words; k.meanings != nil {
			u, v := k.meanings[a], k.meanings[b]
			// This polynomial kernel, of degree 4, counts close meanings for much more than related ones.
			p.meaning = (1 + float64(blas32.Implementation().Sdot(len(u), u, 1, v, 1))) / 2
			p.meaning *= p.meaning * p.meaning * p.meaning
		}
		p.group, p.place = numeric.Indicator(k.Groups[a] == k.Groups[b]), max(0, 1-2*math.Abs(first.Place-second.Place))
		p.previous, p.next = numeric.Indicator(k.neighbours[a][0] == k.neighbours[b][0]), numeric.Indicator(k.neighbours[a][1] == k.neighbours[b][1])
		yield(j, p)
	}
	for _, term := range first.Terms {
		k.terms[term.Index] = 0
	}
}

// Row sets into[j] to the similarity of step a and steps[j].
func (k *Kernel) Row(into []float64, a int, steps []int) {
	k.compare(a, steps, func(j int, p *stepPair) {
		into[j] = 0
		for i, share := range k.shares {
			into[j] += share * stepPairFeatures[i].Value(p)
		}
	})
}

// Observe shows every two of some steps to the trainer.
func (k *Kernel) Observe(steps []int) {
	similar := weights.Bind(k.features.Text().Weights(), Similar, stepPairFeatures)
	for n, a := range steps {
		k.compare(a, steps[:n], func(j int, p *stepPair) { similar.Score(p, weights.Case{Step: a, Other: steps[j]}) })
	}
}

// Matrix returns the similarities of every two of some steps.
func (k *Kernel) Matrix(steps []int) *mat.SymDense {
	m := mat.NewSymDense(len(steps), nil)
	for j, a := range steps {
		k.Row(m.RawSymmetric().Data[j*len(steps)+j:(j+1)*len(steps)], a, steps[j:])
	}
	return m
}

// MostCompared bounds the steps that stand for a part.
const MostCompared = 100

// Means returns each step's mean similarity to the others of a part.
func (k *Kernel) Means(steps, part []int) []float64 {
	part = numeric.EvenlySpaced(part, MostCompared)
	means, row := make([]float64, len(steps)), make([]float64, len(part))
	for j, i := range steps {
		k.Row(row, i, part)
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
