package script_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// counts hold what the baselines know: the fit's own labels. Event 0 is an ESD's edge.
type counts struct {
	esds   []float64   // that have the event
	bigram [][]float64 // P(b | a)
	// gold is each event's commonest gold label in the fitted ESDs. It only judges answers.
	gold []string
}

func count(r *scriptmodel.Result) counts {
	const smoothing = 0.1
	n := r.Events().Nrow() + 1
	c := counts{esds: make([]float64, n), gold: make([]string, n)}
	votes := make([]map[string]int, n)
	for e := range n {
		c.bigram, votes[e] = append(c.bigram, slices.Repeat([]float64{smoothing}, n)), map[string]int{}
	}
	events := table.Ints(r.Assignments(), "event")
	for _, esd := range r.Corpus().ESDs {
		last := 0
		for j, step := range esd.Steps {
			e := events[j]
			if !slices.Contains(events[:j], e) {
				c.esds[e]++
			}
			c.bigram[last][e]++
			last = e
			if step.Gold != "" {
				if votes[e][step.Gold]++; votes[e][step.Gold] > votes[e][c.gold[e]] {
					c.gold[e] = step.Gold
				}
			}
		}
		c.bigram[last][0]++
		events = events[len(esd.Steps):]
	}
	for _, row := range c.bigram {
		floats.Scale(1/floats.Sum(row), row)
	}
	return c
}

// bestAbsent returns the event with the highest score among those not present.
func (c counts) bestAbsent(present []int, score func(e int) float64) int {
	scores := make([]float64, len(c.esds))
	for e := 1; e < len(scores); e++ {
		if !slices.Contains(present, e) {
			scores[e] = score(e)
		}
	}
	return floats.MaxIdx(scores)
}

// inserted is how the bigram model's probability grows with e put in, summed over all places.
func (c counts) inserted(events []int, e int) float64 {
	sum, last := 0.0, 0
	for _, next := range append(slices.Clone(events), 0) {
		sum += c.bigram[last][e] * c.bigram[e][next] / c.bigram[last][next]
		last = next
	}
	return sum
}

// means tells whether an event stands for the step's gold label.
func (c counts) means(step corpus.Step) func(int) bool {
	return func(e int) bool { return c.gold[e] == step.Gold }
}

func judge(guesses []int, right func(int) bool) []float64 {
	hits := make([]float64, len(guesses))
	for i, guess := range guesses {
		if right(guess) {
			hits[i] = 1
		}
	}
	return hits
}

func label(r *scriptmodel.Result, steps []corpus.Step) (*scriptmodel.Labelled, []int) {
	labelled := must(r.Label(&corpus.Corpus{ESDs: []corpus.ESD{{ID: "1", Steps: steps}}}))
	return labelled, slices.DeleteFunc(table.Ints(labelled.Assignments(), "event"), func(e int) bool { return e == 0 })
}

// guesses returns what the script, the most frequent absent event and the bigram
// model say that the steps lack. None is told where.
func (c counts) guesses(r *scriptmodel.Result, steps []corpus.Step) []int {
	labelled, events := label(r, steps)
	return []int{
		append(table.Ints(labelled.Missing(), "event"), 0)[0],
		c.bestAbsent(events, func(e int) float64 { return c.esds[e] }),
		c.bestAbsent(events, func(e int) float64 { return c.inserted(events, e) }),
	}
}

// scoreMissing removes, in turn, each step whose event its ESD has once. The
// event is the one that the script gives the step in the whole ESD.
func scoreMissing(f fold) []float64 {
	c := count(f.fit)
	var hits [][]float64
	for _, esd := range f.unseen.ESDs {
		labelled, _ := label(f.fit, esd.Steps)
		events := table.Ints(labelled.Assignments(), "event")
		for j, e := range events {
			if e > 0 && len(events) > 1 && !slices.Contains(without(events, j), e) {
				hits = append(hits, judge(c.guesses(f.fit, without(esd.Steps, j)), func(guess int) bool { return guess == e }))
			}
		}
	}
	return columnMeans(hits)
}

// scoreMissingByGold does the same with gold events, which owe nothing to the script.
func scoreMissingByGold(f fold) []float64 {
	c := count(f.fit)
	var hits [][]float64
	for _, esd := range f.unseen.ESDs {
		for j, removed := range esd.Steps {
			rest := without(esd.Steps, j)
			if removed.Gold != "" && len(rest) > 0 && !slices.ContainsFunc(rest, func(s corpus.Step) bool { return s.Gold == removed.Gold }) {
				hits = append(hits, judge(c.guesses(f.fit, rest), c.means(removed)))
			}
		}
	}
	return columnMeans(hits)
}

// scoreWhole returns how often it is likelier than not that nothing is missing,
// from an ESD as written and from one with any step removed.
func scoreWhole(f fold) []float64 {
	seemsWhole := func(steps []corpus.Step) float64 {
		labelled, _ := label(f.fit, steps)
		return math.Round(append(labelled.Missing().Col("nothing_missing").Float(), 1)[0])
	}
	var said [][]float64
	for _, esd := range f.unseen.ESDs {
		whole := seemsWhole(esd.Steps)
		for j := range esd.Steps {
			if len(esd.Steps) > 1 {
				said = append(said, []float64{whole, seemsWhole(without(esd.Steps, j))})
			}
		}
	}
	return columnMeans(said)
}

func without[T any](items []T, j int) []T { return slices.Concat(items[:j], items[j+1:]) }

// scoreNext cuts each ESD before each labelled step but the first.
func scoreNext(f fold) []float64 {
	c := count(f.fit)
	var hits [][]float64
	for _, esd := range f.unseen.ESDs {
		for j, step := range esd.Steps {
			if j == 0 || step.Gold == "" {
				continue
			}
			labelled, events := label(f.fit, esd.Steps[:j])
			next := slices.DeleteFunc(table.Ints(labelled.Next(), "event"), func(e int) bool { return e == 0 })
			last := append([]int{0}, events...)[len(events)]
			bigram := c.bestAbsent(events, func(e int) float64 { return c.bigram[last][e] })
			hits = append(hits, judge([]int{next[0], bigram}, c.means(step)))
		}
	}
	return columnMeans(hits)
}
