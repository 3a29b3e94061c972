package scriptmodel

import (
	"iter"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A stepAt is a step with its place in the corpus.
type stepAt struct {
	step     *corpus.Step
	index    int // among all steps
	esd      int // among the ESDs
	id       string
	position int // within the ESD, from 1
}

func allSteps(c *corpus.Corpus) iter.Seq[stepAt] {
	return func(yield func(stepAt) bool) {
		index := 0
		for d, esd := range c.ESDs {
			for j := range esd.Steps {
				if !yield(stepAt{&esd.Steps[j], index, d, esd.ID, j + 1}) {
					return
				}
				index++
			}
		}
	}
}

// byESD cuts a slice with a value for each step into one for each ESD.
func byESD[T any](c *corpus.Corpus, values []T) [][]T {
	parts := make([][]T, len(c.ESDs))
	for d, esd := range c.ESDs {
		parts[d], values = values[:len(esd.Steps)], values[len(esd.Steps):]
	}
	return parts
}

// A vocabulary numbers strings from 0 in order of first use.
type vocabulary struct {
	words []string
	ids   map[string]int
}

func (v *vocabulary) id(word string) int {
	id, ok := v.ids[word]
	if !ok {
		if v.ids == nil {
			v.ids = map[string]int{}
		}
		id = len(v.words)
		v.ids[word], v.words = id, append(v.words, word)
	}
	return id
}
