// Package ordering counts how labelled events stand in the write-ups, and finds the
// order that they bear out. The event model, the script and its predictions all read
// these counts. Events count from 1, and 0 is no event.
package ordering

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Edge stands for the start and the end of a write-up in [Tally.Next].
const Edge = 0

// placeBins is how finely a step's relative place in its write-up is counted.
const placeBins = 20

// A Tally holds counts by event. They are for reading.
type Tally struct {
	// Steps and ESDs count those that have each event.
	Steps, ESDs []float64
	// Next[a][b] counts the times that b directly follows a, with at most steps of no event between.
	Next [][]float64
	// Before[a][b] counts the ESDs in which a first occurs before b does.
	Before [][]float64
	places [][placeBins]float64
}

// Count tallies the labels of each ESD's steps, which are of so many events.
func Count(esds [][]int, events int) *Tally {
	n := events + 1
	t := &Tally{make([]float64, n), make([]float64, n), numeric.Square[float64](n), numeric.Square[float64](n), make([][placeBins]float64, n)}
	for _, labels := range esds {
		previous := Edge
		for j, e := range labels {
			if e != 0 {
				t.Steps[e]++
				t.places[e][(2*j+1)*placeBins/(2*len(labels))]++
				t.Next[previous][e]++
				previous = e
			}
		}
		t.Next[previous][Edge]++
		sequence := FirstOccurrences(labels)
		for i, a := range sequence {
			t.ESDs[a]++
			for _, b := range sequence[i+1:] {
				t.Before[a][b]++
			}
		}
	}
	return t
}

// FirstOccurrences returns an ESD's events in the order in which they first occur.
func FirstOccurrences(labels []int) []int {
	var sequence []int
	for _, e := range labels {
		if e != 0 && !slices.Contains(sequence, e) {
			sequence = append(sequence, e)
		}
	}
	return sequence
}

// Together counts the ESDs that have both of two events.
func (t *Tally) Together(a, b int) float64 { return t.Before[a][b] + t.Before[b][a] }

// Precedes is the probability that a comes before b in a new ESD with both.
// The prior, worth one ESD, goes by their steps' places. So events that never meet are still ordered.
func (t *Tally) Precedes(a, b int) float64 {
	return (t.Before[a][b] + t.Earlier(a, b)) / (t.Together(a, b) + 1)
}

// Earlier is the probability that a step of a lies earlier in its ESD than a step of b does in its own.
func (t *Tally) Earlier(a, b int) float64 {
	earlier, pairs := 0.0, 0.0
	for bin, n := range t.places[a] {
		pairs += t.places[b][bin] * (earlier + n/2)
		earlier += n
	}
	return (pairs + 0.5) / (t.Steps[a]*t.Steps[b] + 1)
}

// Best lists the events in the order that most pairs of steps agree with, as far as [Arrange] finds it.
func (t *Tally) Best() []int {
	n := len(t.Steps) - 1
	if n == 0 {
		return nil
	}
	pairs := mat.NewDense(n, n, nil)
	for a := 1; a <= n; a++ {
		for b := 1; b < a; b++ {
			p, all := t.Precedes(a, b), t.Steps[a]*t.Steps[b]
			pairs.Set(a-1, b-1, p*all)
			pairs.Set(b-1, a-1, (1-p)*all)
		}
	}
	events := Arrange(pairs)
	for i := range events {
		events[i]++
	}
	return events
}
