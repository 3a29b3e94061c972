package cluster

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// This file draws the chains' consensus toward the events that a user has
// named by example. All of it is a heuristic.
//
// The sampler keeps examples of different names apart, but may split one name
// over several types, and a few examples weigh little in it against hundreds of
// other steps. So types that share a name are joined before the consensus, and
// the examples count for more when the steps are labelled again.

// Join returns the draws with one label for all the types that have one name.
func Join(f *text.Features, draws [][]uint8) [][]uint8 {
	if len(f.Examples.Values) == 0 {
		return draws
	}
	joined := make([][]uint8, len(draws))
	for s, draw := range draws {
		names := typeNames(f, draw)
		joined[s] = slices.Clone(draw)
		for i, t := range draw {
			if names[t] != text.Unknown {
				joined[s][i] = uint8(slices.Index(names, names[t]))
			}
		}
	}
	return joined
}

// typeNames gives each type of a draw the name of most of its examples, or text.Unknown.
//
// A name's main type is the one with most of them. Any other may be a wording
// of that event, or an event without a name that holds a stray example. The
// more steps are nameless, the smaller it has to be to keep the name.
func typeNames(f *text.Features, draw []uint8) []int {
	const caution = 3
	names := slices.Repeat([]int{text.Unknown}, int(slices.Max(draw))+1)
	votes, sizes := numeric.Table[float64](len(names), len(f.Examples.Values)), make([]int, len(names))
	for i, step := range f.Steps {
		if sizes[draw[i]]++; step.Example != text.Unknown {
			votes[draw[i]][step.Example]++
		}
	}
	main, named := map[int]int{}, 0
	for t := range names {
		name := floats.MaxIdx(votes[t])
		if votes[t][name] == 0 {
			continue
		}
		names[t], named = name, named+sizes[t]
		if m, found := main[name]; !found || cmp.Or(cmp.Compare(votes[t][name], votes[m][name]), sizes[m]-sizes[t]) > 0 {
			main[name] = t
		}
	}
	for t, name := range names {
		if m := main[name]; t != m && caution*sizes[t]*(len(draw)-named) > sizes[m]*named {
			names[t] = text.Unknown
		}
	}
	return names
}

// nameClusters renumbers the clusters so that name s has cluster s+1. A cluster
// joins the name that the draws give its steps most often, if they do so half of
// the time. Less is enough when nearly all steps are named, since a nameless
// cluster is then likelier a splinter than an event that the user left out.
func nameClusters(f *text.Features, draws [][]uint8, clusters []int) {
	votes, voters := numeric.Table[float64](slices.Max(clusters), len(f.Examples.Values)), make([]float64, slices.Max(clusters))
	nameless := 0.0
	for _, draw := range draws {
		names := typeNames(f, draw)
		for i, c := range clusters {
			voters[c-1]++
			if name := names[draw[i]]; name != text.Unknown {
				votes[c-1][name]++
			} else {
				nameless++
			}
		}
	}
	needed := min(0.5, nameless/floats.Sum(voters))
	number, k := make([]int, len(votes)), len(f.Examples.Values)
	for c := range votes {
		if name := floats.MaxIdx(votes[c]); votes[c][name] > needed*voters[c] {
			number[c] = name + 1
		} else {
			k++
			number[c] = k
		}
	}
	for i, step := range f.Steps {
		if clusters[i] = number[clusters[i]-1]; step.Example != text.Unknown {
			clusters[i] = step.Example + 1
		}
	}
	compact(clusters)
}
