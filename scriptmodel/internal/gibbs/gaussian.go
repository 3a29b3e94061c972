package gibbs

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Gaussian is the prior N(0, F F' + I) of a type's vector eta, where F has a
// row of binary features for each word (section 6.1.1). The thesis's F F' alone
// is singular. Chains share a Gaussian and never change it.
type Gaussian struct {
	// eta is own[w] times a standard normal, plus one more for each group of w.
	own    []float64
	groups []group

	precision *mat.SymDense
	simSets   [][]int // nil unless updates are component-wise
}

// A group stands for all the features that exactly these words have.
type group struct {
	words []int
	scale float64
}

// NewGaussian returns the prior for words with the given sets of features.
// It takes time cubic in the number of words.
func NewGaussian(features [][]int32) (*Gaussian, error) {
	g := &Gaussian{own: make([]float64, len(features))}
	if len(features) == 0 {
		return g, nil
	}
	owners := map[int32][]int{}
	for word, set := range features {
		g.own[word] = 1
		for _, feature := range set {
			owners[feature] = append(owners[feature], word)
		}
	}
	groupOf := map[string]int{}
	for _, feature := range slices.Sorted(maps.Keys(owners)) {
		words := owners[feature]
		if len(words) == 1 {
			g.own[words[0]]++
			continue
		}
		key := fmt.Sprint(words)
		if _, ok := groupOf[key]; !ok {
			groupOf[key] = len(g.groups)
			g.groups = append(g.groups, group{words: words})
		}
		g.groups[groupOf[key]].scale++
	}
	for word, variance := range g.own {
		g.own[word] = math.Sqrt(variance)
	}
	for i := range g.groups {
		g.groups[i].scale = math.Sqrt(g.groups[i].scale)
	}

	var cholesky mat.Cholesky
	if !cholesky.Factorize(g.covariance()) {
		return nil, errors.New("the word covariance is not positive definite")
	}
	g.precision = mat.NewSymDense(len(features), nil)
	if err := cholesky.InverseTo(g.precision); err != nil {
		return nil, fmt.Errorf("inverting the word covariance: %w", err)
	}
	return g, nil
}

func (g *Gaussian) covariance() *mat.SymDense {
	sigma := mat.NewSymDense(len(g.own), nil)
	for word, scale := range g.own {
		sigma.SetSym(word, word, math.Round(scale*scale))
	}
	for _, group := range g.groups {
		for i, a := range group.words {
			for _, b := range group.words[i:] {
				sigma.SetSym(a, b, sigma.At(a, b)+math.Round(group.scale*group.scale))
			}
		}
	}
	return sigma
}

// UseSimSets selects the component-wise updates of section 6.3.1. A word's
// simSet holds the words that share more than the given part of its features.
func (g *Gaussian) UseSimSets(share float64) {
	if len(g.own) == 0 {
		return
	}
	sigma := g.covariance()
	g.simSets = make([][]int, len(g.own))
	for word := range g.simSets {
		features := sigma.At(word, word) - 1
		for other := range g.simSets {
			if other == word || sigma.At(word, other) > share*features {
				g.simSets[word] = append(g.simSets[word], other)
			}
		}
	}
}

// draw fills eta from the prior, with no factorization.
func (g *Gaussian) draw(rng *rand.Rand, eta []float64) {
	for word, scale := range g.own {
		eta[word] = scale * rng.NormFloat64()
	}
	for _, group := range g.groups {
		shared := group.scale * rng.NormFloat64()
		for _, word := range group.words {
			eta[word] += shared
		}
	}
}

// conditional returns the mean and precision of one component given the rest.
func (g *Gaussian) conditional(eta []float64, word int) (mean, precision float64) {
	sum := 0.0
	for other, value := range eta {
		sum += g.precision.At(word, other) * value
	}
	precision = g.precision.At(word, word)
	return eta[word] - sum/precision, precision
}

// logDensity is the log density of eta, up to a constant.
func (g *Gaussian) logDensity(eta []float64) float64 {
	raw := g.precision.RawSymmetric() // the upper triangle
	sum := 0.0
	for word, value := range eta {
		row := raw.Data[word*raw.Stride+word : word*raw.Stride+raw.N]
		sum += value * (floats.Dot(row, eta[word:]) - row[0]*value/2)
	}
	return -sum
}
