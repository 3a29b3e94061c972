// Package weights holds every fitted weight of the default model, and applies
// them. `make train` writes the file that it embeds.
package weights

import (
	_ "embed"
	"encoding/json"
	"sync"
)

//go:embed weights.json
var shipped []byte

// A Set holds the weights of some regressions.
type Set struct {
	// Values has a weight for each regression and feature, by their names.
	Values map[string]map[string]float64
	// Observe, if not nil, is shown all that is scored. The trainer learns from that.
	Observe func(Example)
}

// Shipped returns the weights that the toolkit comes with.
func Shipped() *Set { return parseShipped() }

var parseShipped = sync.OnceValue(func() *Set {
	var s Set
	if err := json.Unmarshal(shipped, &s.Values); err != nil {
		panic("the embedded weights are damaged: " + err.Error())
	}
	return &s
})

// A Case says what is being scored: a step, a step in an event, or two steps, events or nouns.
type Case struct {
	// WriteUps are the places in a pile of two groups of write-ups, if those are scored.
	WriteUps [2][]int
	// Labels is the event of each step, in the model that is asked.
	Labels             []int
	Step, Event, Other int
	// Nouns are what Event and Other number, if they are nouns.
	Nouns []string
}

// An Example is a case with the values of a regression's features.
type Example struct {
	Case
	Regression string
	Features   []string
	Values     []float64
}

// A Feature is a named number that describes a T.
type Feature[T any] struct {
	Name  string
	Value func(*T) float64
}

// A Regression is a weighted sum of features. It is safe for concurrent use.
type Regression[T any] struct {
	name     string
	features []Feature[T]
	names    []string
	weights  []float64
	observe  func(Example)
}

// Bind gives features the weights that the set has under a regression's name.
func Bind[T any](s *Set, name string, features []Feature[T]) *Regression[T] {
	r := &Regression[T]{name: name, features: features, observe: s.Observe}
	for _, feature := range features {
		r.names, r.weights = append(r.names, feature.Name), append(r.weights, s.Values[name][feature.Name])
	}
	return r
}

// Score returns the log odds, or the log weight, that the regression gives to a subject.
func (r *Regression[T]) Score(subject *T, about Case) (sum float64) {
	if r.observe != nil {
		values := make([]float64, len(r.features))
		for i, feature := range r.features {
			values[i] = feature.Value(subject)
		}
		r.observe(Example{about, r.name, r.names, values})
	}
	for i, feature := range r.features {
		sum += r.weights[i] * feature.Value(subject)
	}
	return sum
}
