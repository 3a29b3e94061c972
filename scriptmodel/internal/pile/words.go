package pile

import (
	"math"
	"slices"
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

// read returns the terms of each step, or of each sentence of a paragraph.
func (r *reader) read(esd corpus.ESD) (steps [][]int) {
	for _, step := range esd.Steps {
		if r.log {
			steps = append(steps, r.termsOf(step.Text))
			continue
		}
		pieces := []string{step.Text}
		if esd.Paragraph {
			pieces = english.Sentences(step.Text)
		}
		for _, piece := range slices.DeleteFunc(pieces, text.IsNonAnswer) {
			var terms []int
			for spelling := range strings.FieldsFuncSeq(piece, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M, unicode.N) }) {
				terms = append(terms, r.termsOf(spelling)...)
			}
			steps = append(steps, terms)
		}
	}
	return steps
}

// weigh gives a term the root of its count, times how early it first comes. A write-up
// starts with what it is about; later on, one task's write-ups part ways.
func (r *reader) weigh(steps [][]int) (v vector) {
	var counts []float64
	terms := slices.Concat(steps...)
	for i, term := range terms {
		if r.slots[term] == 0 {
			v, counts = append(v, numeric.Entry{Index: term, Value: 1 - float64(i)/float64(len(terms))}), append(counts, 0)
			r.slots[term] = len(v)
		}
		counts[r.slots[term]-1]++
	}
	for i, count := range counts {
		v[i].Value *= math.Sqrt(count)
		r.slots[v[i].Index] = 0
	}
	return v.Normalize()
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
