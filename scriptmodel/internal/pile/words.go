package pile

import (
	"math"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A reader turns write-ups into vectors over terms: stems, or the activities of a
// log. It needs no parser, so it reads a paragraph as it would the steps cut from it.
type reader struct {
	log   bool
	stems numeric.Numbering[string]
	words map[string]*word
	// slots is 1 more than a term's index in the vector that is being made.
	slots []int
}

// A word is one spelling, with its terms and the number of times that it has been read.
type word struct {
	terms []int
	uses  int
}

// read weighs a term by the root of its count, and by how early it first comes.
// A write-up starts with what it is about; later on, one task's write-ups part ways.
func (r *reader) read(esd corpus.ESD) vector {
	var words []string
	for _, step := range esd.Steps {
		if r.log {
			words = append(words, step.Text)
		} else if !text.IsNonAnswer(step.Text) {
			words = append(words, strings.FieldsFunc(step.Text, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M, unicode.N) })...)
		}
	}
	var v vector
	var counts []float64
	for i, spelling := range words {
		for _, term := range r.termsOf(spelling) {
			if r.slots[term] == 0 {
				v, counts = append(v, cell{term, 1 - float64(i)/float64(len(words))}), append(counts, 0)
				r.slots[term] = len(v)
			}
			counts[r.slots[term]-1]++
		}
	}
	for i, count := range counts {
		v[i].weight *= math.Sqrt(count)
		r.slots[v[i].item] = 0
	}
	return v.normalize()
}

func (r *reader) termsOf(spelling string) []int {
	w := r.words[spelling]
	if w == nil {
		var stems []string
		if lower := strings.ToLower(spelling); r.log {
			stems = []string{lower}
		} else if !english.IsStopWord(lower) {
			stems = english.Stems(lower)
		}
		w = &word{}
		for _, stem := range stems {
			w.terms = append(w.terms, r.stems.Add(stem))
		}
		r.words[spelling], r.slots = w, append(r.slots, make([]int, len(r.stems.Values)-len(r.slots))...)
	}
	w.uses++
	return w.terms
}

// spelling returns a term's commonest word, or the term itself in a script without spaces.
func (r *reader) spelling(term int) string {
	best, most := r.stems.Values[term], 0
	for spelling, w := range r.words {
		if len(w.terms) == 1 && w.terms[0] == term && (w.uses > most || w.uses == most && spelling < best) {
			best, most = spelling, w.uses
		}
	}
	return strings.ToLower(best)
}
