package cluster

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Steps holds what is known of a corpus's steps apart from the draws. It is safe
// for concurrent use.
type Steps struct {
	text *text.Text
	data *gibbs.Data
	// terms is each step's TF-IDF vector of length 1, over the stems and content
	// words that recur.
	terms    [][]cell
	numTerms int
	// meanings is each step's vector at length 1, or nil.
	meanings [][]float64
	// places run from 0 to 1 along each ESD.
	places []float64
	// mute marks the non-answers.
	mute []bool
}

// NewSteps describes the steps of a text, of which data is the encoding.
func NewSteps(t *text.Text, data *gibbs.Data) *Steps {
	s := &Steps{text: t, data: data, places: t.Places(), mute: make([]bool, len(t.Steps))}
	s.weighTerms()
	for at := range t.All() {
		s.mute[at.Index] = at.Step.Seed == "" && text.IsNonAnswer(at.Step.Text)
	}
	if t.Space != nil {
		s.meanings = numeric.Table[float64](len(t.Steps), len(t.Space.Axes))
		for i, meaning := range s.meanings {
			for k, x := range t.Steps[i].Vector {
				meaning[k] = float64(x)
			}
			floats.Scale(cosine(1, floats.Dot(meaning, meaning)), meaning)
		}
	}
	return s
}

func (s *Steps) weighTerms() {
	var stems text.Vocabulary
	ids, all := make([][]int, len(s.text.Steps)), 0
	for i, step := range s.text.Steps {
		ids[i] = make([]int, 0, len(step.Stems)+len(step.Content))
		for _, stem := range step.Stems {
			ids[i] = append(ids[i], s.data.NumWords+stems.Add(stem))
		}
		if !step.Plain {
			ids[i] = append(ids[i], s.data.Steps[i].Words...)
		}
		all += len(ids[i])
	}
	rarities := text.Rarities(ids, s.data.NumWords+len(stems.Values))
	terms := make([]cell, len(rarities))
	for id, rarity := range rarities {
		if rarity > 0 {
			terms[id] = cell{s.numTerms, rarity}
			s.numTerms++
		}
	}
	cells := make([]cell, 0, all)
	for _, step := range ids {
		first, squares := len(cells), 0.0
		for _, id := range step {
			if rarities[id] > 0 {
				cells, squares = append(cells, terms[id]), squares+terms[id].value*terms[id].value
			}
		}
		for j := first; j < len(cells); j++ {
			cells[j].value = cosine(cells[j].value, squares)
		}
		s.terms = append(s.terms, cells[first:])
	}
}

// weight is the number of steps that step i counts for in its event's words.
func (s *Steps) weight(i int) float64 {
	if s.data.Steps[i].Seed != gibbs.NoSeed {
		return exampleWeight
	}
	return 1
}

// cosine divides a dot product by the lengths of its two vectors, given the
// product of their squares. It is 0 where either has none.
func cosine(dot, squares float64) float64 {
	const roundingError = 1e-9
	if squares < roundingError {
		return 0
	}
	return dot / math.Sqrt(squares)
}
