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

// ByESD cuts a slice with a value for each step into one for each ESD.
func ByESD[T any](t *Text, values []T) [][]T {
	parts := make([][]T, len(t.Corpus.ESDs))
	for d, esd := range t.Corpus.ESDs {
		parts[d], values = values[:len(esd.Steps):len(esd.Steps)], values[len(esd.Steps):]
	}
	return parts
}
