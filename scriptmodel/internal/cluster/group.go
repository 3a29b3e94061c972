package cluster

import (
	"cmp"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Group returns a cluster for each step, from 1 in no order, or 0 for a non-answer.
// A cluster has one speaker, and an activity is a cluster of its own. The examples
// of name s are in cluster s+1. There are no more than most clusters, unless that is 0.
func Group(f *text.Features, draws [][]uint8, most int) []int {
	clusters := consensus(draws)
	partByClass(f, clusters)
	if len(f.Examples.Values) > 0 {
		nameClusters(f, draws, clusters)
	}
	setAside(f, clusters, func(i int) bool { return f.Steps[i].NonAnswer })
	merge(f, draws, clusters, most)
	if partOpposites(f, clusters) {
		merge(f, draws, clusters, most)
	}
	return clusters
}

// partByClass does for every kind of chain what Markov chains do themselves.
func partByClass(f *text.Features, clusters []int) {
	var parts numeric.Numbering[[2]int]
	for i, step := range f.Steps {
		if step.Activity {
			clusters[i] = none
		}
		clusters[i] = parts.Add([2]int{step.Class, clusters[i]}) + 1
	}
}

// partOpposites makes a cluster of the negative steps of one that has many of both
// kinds. That is for short steps only, as a long one may deny something in passing.
func partOpposites(f *text.Features, clusters []int) (parted bool) {
	const fewest, leastShare, mostWords = 2, 0.1, 9
	n := slices.Max(clusters) + 1
	steps, negative, words := make([]float64, n), make([]float64, n), make([]float64, n)
	for i, c := range clusters {
		if steps[c]++; f.Steps[i].Negative {
			negative[c], words[c] = negative[c]+1, words[c]+float64(len(f.Steps[i].Stems))
		}
	}
	for i, c := range clusters {
		mixed := min(negative[c], steps[c]-negative[c]) >= max(fewest, leastShare*steps[c])
		if f.Steps[i].Negative && mixed && words[c] <= mostWords*negative[c] && c > len(f.Examples.Values) {
			clusters[i], parted = c+n, true
		}
	}
	compact(clusters)
	return parted
}

func modelOf(f *text.Features, draws [][]uint8, clusters []int) *events.Model {
	return events.New(f, events.Labels{Events: slices.Clone(clusters), CoAssignment: CoAssignment(draws, clusters)})
}

// A pair is two clusters, with the log odds that they are one event.
type pair struct {
	a, b    int
	logOdds float64
}

// merge joins clusters until no more are one event, and reports whether it joined any.
func merge(f *text.Features, draws [][]uint8, clusters []int, most int) (merged bool) {
	for mergeOnce(f, draws, clusters, most) {
		merged = true
	}
	return merged
}

// mergeOnce joins the fragments of events, or else the likeliest pair if there are
// too many clusters. A cluster is in one merger at most, and named ones stay apart.
func mergeOnce(f *text.Features, draws [][]uint8, clusters []int, most int) (merged bool) {
	m := modelOf(f, draws, clusters)
	var likely []pair
	best := pair{logOdds: math.Inf(-1)}
	for b := len(f.Examples.Values) + 1; b <= m.Count(); b++ {
		for a := 1; a < b; a++ {
			if !m.MayJoin(a, b) {
				continue
			}
			if p := (pair{a, b, m.Same(a, b)}); p.logOdds > 0 && !m.AreOpposites(a, b) {
				likely = append(likely, p)
			} else if p.logOdds > best.logOdds {
				best = p
			}
		}
	}
	if likely == nil && most > 0 && m.Count() > most && best.b > 0 {
		likely = []pair{best}
	}
	slices.SortStableFunc(likely, func(x, y pair) int { return cmp.Compare(y.logOdds, x.logOdds) })
	into, busy := make([]int, m.Count()), make([]bool, m.Count()+1)
	for c := range into {
		into[c] = c
	}
	for _, p := range likely {
		if !busy[p.a] && !busy[p.b] {
			into[p.b-1] = p.a - 1
		}
		// A cluster whose best partner is taken waits for the next round.
		busy[p.a], busy[p.b] = true, true
	}
	rename(clusters, into)
	return likely != nil
}

// setAside gives no event to the chosen steps that are no examples, unless that
// would leave no event at all.
func setAside(f *text.Features, clusters []int, chosen func(i int) bool) {
	kept := slices.Clone(clusters)
	for i, step := range f.Steps {
		if clusters[i] != none && step.Example == text.Unknown && chosen(i) {
			kept[i] = none
		}
	}
	if slices.Max(kept) != none {
		copy(clusters, kept)
	}
	compact(clusters)
}
