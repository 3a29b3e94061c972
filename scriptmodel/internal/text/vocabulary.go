package text

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A Vocabulary numbers words.
type Vocabulary = numeric.Numbering[string]

// Vocabulary returns all the words in focus.
func (t *Text) Vocabulary(focus Focus) *Vocabulary {
	var v Vocabulary
	for _, step := range t.Steps {
		for _, word := range step.Words(focus) {
			v.Add(word)
		}
	}
	return &v
}

// raritiesOf weighs the terms of some steps for TF-IDF. The terms are numbered below
// n. One that does not recur weighs 0, since it makes no two steps alike.
func raritiesOf(steps [][]int, n int) []float64 {
	uses, rarities := make([]int, n), make([]float64, n)
	for _, terms := range steps {
		for _, term := range terms {
			uses[term]++
		}
	}
	for term, times := range uses {
		if times > 1 {
			rarities[term] = math.Log1p(float64(len(steps)) / float64(times))
		}
	}
	return rarities
}
