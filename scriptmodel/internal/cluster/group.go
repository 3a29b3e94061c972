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
	for mergeOnce(f, draws, clusters, most) {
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

func modelOf(f *text.Features, draws [][]uint8, clusters []int) *events.Model {
	return events.New(f, events.Labels{Events: slices.Clone(clusters), CoAssignment: CoAssignment(draws, clusters)})
}

// A pair is two clusters, with the log odds that they are one event.
type pair struct {
	a, b    int
	logOdds float64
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
			if p := (pair{a, b, m.Same(a, b)}); p.logOdds > 0 {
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
