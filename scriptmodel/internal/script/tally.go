package script

import (
	"cmp"
	"slices"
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
		before: square[int](events), positions: make([][positionBins]int, events),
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
// The prior, worth one ESD, is that a step of a lies earlier in its ESD than a
// step of b does in its own. So events that never meet are still ordered.
func (t *tally) precedes(a, b int) float64 {
	earlier, pairs := 0.0, 0.0
	for bin, n := range t.positions[a] {
		pairs += float64(t.positions[b][bin]) * (earlier + float64(n)/2)
		earlier += float64(n)
	}
	prior := (pairs + 0.5) / (float64(t.steps[a])*float64(t.steps[b]) + 1)
	return (float64(t.before[a][b]) + prior) / float64(t.before[a][b]+t.before[b][a]+1)
}

// bestOrder seeks the order that most pairs of steps agree with. It is a
// heuristic: it moves one event at a time for as long as that helps.
func (t *tally) bestOrder() []int {
	n := len(t.steps)
	lead, wins, order := square[float64](n), make([]float64, n), make([]int, n)
	for a := range n {
		order[a] = a
		for b := range a {
			edge := t.precedes(a, b) - 0.5
			lead[a][b] = edge * float64(t.steps[a]) * float64(t.steps[b])
			lead[b][a] = -lead[a][b]
			wins[a] += edge
			wins[b] -= edge
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(wins[b], wins[a]) })
	for moved := true; moved; {
		moved = false
		for e := range n {
			from := slices.Index(order, e)
			order = slices.Delete(order, from, from+1)
			cost := make([]float64, n) // of each place, over that of the first
			for p, other := range order {
				cost[p+1] = cost[p] + lead[e][other]
			}
			to := slices.Index(cost, slices.Min(cost))
			if cost[to] > cost[from]-1e-3 {
				to = from
			}
			order, moved = slices.Insert(order, to, e), moved || to != from
		}
	}
	return order
}
