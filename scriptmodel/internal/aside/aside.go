// Package aside tells the events of a story from what is only said beside
// them, such as "it was a sunny day".
//
// It is a logistic regression on a clause's grammar, on its place, and on how
// the other write-ups use its words. No weight belongs to a word of any task.
package aside

import (
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A Model knows how a corpus's write-ups use their words. It is safe for
// concurrent use.
type Model struct {
	usage      usage
	regression *weights.Regression[subject]
}

// Regression names the weights of a [Model].
const Regression = "aside by grammar"

// New counts the words of write-ups.
func New(writeUps [][]english.Clause, set *weights.Set) *Model {
	m := &Model{usage{terms: map[term]*uses{}}, weights.Bind(set, Regression, features)}
	for _, clauses := range writeUps {
		m.usage.add(clauses)
	}
	return m
}

// Probabilities returns the chance that each clause of a write-up is no event of
// the script. It is 0 for text that is not English. A write-up that New has
// counted is no evidence about itself, so counted must say which it is.
// First is the index of its first clause among the steps.
func (m *Model) Probabilities(clauses []english.Clause, first int, counted bool) []float64 {
	chances := make([]float64, len(clauses))
	for i, c := range m.describe(clauses, counted) {
		if c.English {
			chances[i] = numeric.Logistic(m.regression.Score(&c, weights.Case{Step: first + i}))
		}
	}
	return chances
}

// A subject is a clause with all that the features read.
type subject struct {
	*english.Clause
	place       float64 // from 0 to 1
	imperatives float64 // their share of the write-up's clauses
	// How the other write-ups use its verb, its nouns, and the two together.
	verb, noun, pair spread
}

func (m *Model) describe(clauses []english.Clause, counted bool) []subject {
	own := usage{terms: map[term]*uses{}}
	if counted {
		own.add(clauses)
	}
	var imperatives float64
	for _, c := range clauses {
		imperatives += numeric.Indicator(c.Imperative) / float64(len(clauses))
	}
	subjects := make([]subject, len(clauses))
	for i := range clauses {
		s := subject{Clause: &clauses[i], place: placeOf(i, len(clauses)), imperatives: imperatives}
		verb, nouns, pairs := termsOf(s.Clause)
		s.verb, s.noun, s.pair = m.usage.widest(verb, s.place, own), m.usage.widest(nouns, s.place, own), m.usage.widest(pairs, s.place, own)
		subjects[i] = s
	}
	return subjects
}

func placeOf(i, n int) float64 { return (float64(i) + 0.5) / float64(n) }
