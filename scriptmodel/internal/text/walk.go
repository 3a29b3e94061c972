package text

import (
	"iter"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// An At is a step with its place in the corpus.
type At struct {
	Step *corpus.Step
	// Index counts among all steps, ESD among the ESDs and Place within the
	// ESD, each from 0.
	Index, ESD, Place int
	// ID and Position are how tables and messages name the ESD and the step.
	ID       string
	Position int
}

// All yields every step in corpus order.
func (t *Text) All() iter.Seq[At] {
	return func(yield func(At) bool) {
		index := 0
		for d, esd := range t.Corpus.ESDs {
			for j := range esd.Steps {
				if !yield(At{&esd.Steps[j], index, d, j, esd.ID, esd.Position(j)}) {
					return
				}
				index++
			}
		}
	}
}

// Locate returns the steps with these indices, which must differ.
func (t *Text) Locate(indices []int) []At {
	rows, found := map[int]int{}, make([]At, len(indices))
	for row, i := range indices {
		rows[i] = row
	}
	for at := range t.All() {
		if row, ok := rows[at.Index]; ok {
			found[row] = at
		}
	}
	return found
}

// Places returns how far along its ESD each step's middle is, from 0 to 1.
func (t *Text) Places() []float64 {
	places := make([]float64, len(t.Steps))
	for at := range t.All() {
		places[at.Index] = (float64(at.Place) + 0.5) / float64(len(t.Corpus.ESDs[at.ESD].Steps))
	}
	return places
}

// ByESD cuts a slice with a value for each step into one for each ESD.
func ByESD[T any](t *Text, values []T) [][]T {
	parts := make([][]T, len(t.Corpus.ESDs))
	for d, esd := range t.Corpus.ESDs {
		parts[d], values = values[:len(esd.Steps):len(esd.Steps)], values[len(esd.Steps):]
	}
	return parts
}
