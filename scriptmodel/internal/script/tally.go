package script

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// positionBins is how finely a step's relative position in its ESD is counted.
const positionBins = 20

// A tally counts how events occur in the ESDs. It indexes events from 0.
type tally struct {
	steps, esds []int
	// before[a][b] counts the ESDs in which a first occurs before b does.
	before    [][]int
	positions [][positionBins]int
}

func newTally(esds [][]int, events int) *tally {
	t := &tally{
		steps: make([]int, events), esds: make([]int, events),
		before: numeric.Square[int](events), positions: make([][positionBins]int, events),
	}
	for _, labels := range esds {
		for j, e := range labels {
			if e > 0 {
				t.steps[e-1]++
				t.positions[e-1][(2*j+1)*positionBins/(2*len(labels))]++
			}
		}
		sequence := firstOccurrences(labels)
		for i, a := range sequence {
			t.esds[a-1]++
			for _, b := range sequence[i+1:] {
				t.before[a-1][b-1]++
			}
		}
	}
	return t
}

// firstOccurrences returns an ESD's events in the order in which they first occur.
func firstOccurrences(labels []int) []int {
	var sequence []int
	for _, e := range labels {
		if e > 0 && !slices.Contains(sequence, e) {
			sequence = append(sequence, e)
		}
	}
	return sequence
}

// inversions counts the higher events before the i-th of a sequence.
func inversions(sequence []int, i int) int { return countAbove(sequence[:i], sequence[i]) }

func countAbove(events []int, e int) int {
	n := 0
	for _, other := range events {
		if other > e {
			n++
		}
	}
	return n
}

// precedes is the probability that a comes before b in a new ESD with both.
// The prior, worth one ESD, goes by their steps' places. So events that never meet are still ordered.
func (t *tally) precedes(a, b int) float64 {
	return (float64(t.before[a][b]) + t.earlier(a, b)) / float64(t.before[a][b]+t.before[b][a]+1)
}

// earlier is the probability that a step of a lies earlier in its ESD than a step of b does in its own.
func (t *tally) earlier(a, b int) float64 {
	earlier, pairs := 0.0, 0.0
	for bin, n := range t.positions[a] {
		pairs += float64(t.positions[b][bin]) * (earlier + float64(n)/2)
		earlier += float64(n)
	}
	return (pairs + jeffreys) / (float64(t.steps[a])*float64(t.steps[b]) + 1)
}

// bestOrder seeks the order of events that most pairs of steps agree with.
func (t *tally) bestOrder() []int {
	n := len(t.steps)
	if n == 0 {
		return nil
	}
	pairs := mat.NewDense(n, n, nil)
	for a := range n {
		for b := range a {
			p, all := t.precedes(a, b), float64(t.steps[a])*float64(t.steps[b])
			pairs.Set(a, b, p*all)
			pairs.Set(b, a, (1-p)*all)
		}
	}
	return arrange(pairs)
}
