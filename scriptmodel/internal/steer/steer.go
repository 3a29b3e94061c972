// Package steer draws the chains' consensus toward the events that a user has
// named by example. All of it is a heuristic.
//
// The sampler keeps examples of different names apart, but may split one name
// over several types, and a few examples weigh little in it against hundreds of
// other steps. So types that share a name are joined before the consensus, and
// the steps are then labelled again by a model that leans on the examples.
package steer

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/consensus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// Join returns the draws with one label for all the types that have one name.
func Join(data *gibbs.Data, draws [][]uint8) [][]uint8 {
	if data.NumSeeds == 0 {
		return draws
	}
	joined := make([][]uint8, len(draws))
	for s, draw := range draws {
		names := typeNames(data, draw)
		joined[s] = slices.Clone(draw)
		for i, t := range draw {
			if names[t] != gibbs.NoSeed {
				joined[s][i] = uint8(slices.Index(names, names[t]))
			}
		}
	}
	return joined
}

// Partition returns a cluster, from 1, for each step. The examples of a name
// share a cluster, and no other name's are in it.
func Partition(data *gibbs.Data, draws [][]uint8) []int {
	draws = Join(data, draws)
	clusters := consensus.Partition(draws)
	if data.NumSeeds == 0 {
		return clusters
	}
	k := nameClusters(data, draws, clusters)
	return refine(data, clusters, consensus.Affinity(draws, clusters, k))
}

// typeNames gives each type of a draw the name of most of its examples, or NoSeed.
func typeNames(data *gibbs.Data, draw []uint8) []int {
	names := slices.Repeat([]int{gibbs.NoSeed}, int(slices.Max(draw))+1)
	votes := table(len(names), data.NumSeeds)
	for i, step := range data.Steps {
		if step.Seed != gibbs.NoSeed {
			votes[draw[i]][step.Seed]++
		}
	}
	for t := range names {
		if floats.Max(votes[t]) > 0 {
			names[t] = floats.MaxIdx(votes[t])
		}
	}
	return names
}

// nameClusters renumbers the clusters so that name s has cluster s+1, and
// returns how many there are. A cluster joins the name that the draws give its
// steps most often, if they do so half of the time. Less is enough when nearly
// all steps are named, since a nameless cluster is then likelier a splinter
// than an event that the user left out.
func nameClusters(data *gibbs.Data, draws [][]uint8, clusters []int) (k int) {
	votes, voters := table(slices.Max(clusters), data.NumSeeds), make([]float64, slices.Max(clusters))
	nameless := 0.0
	for _, draw := range draws {
		names := typeNames(data, draw)
		for i, c := range clusters {
			voters[c-1]++
			if name := names[draw[i]]; name != gibbs.NoSeed {
				votes[c-1][name]++
			} else {
				nameless++
			}
		}
	}
	needed := min(0.5, nameless/floats.Sum(voters))
	number, k := make([]int, len(votes)), data.NumSeeds
	for c := range votes {
		if name := floats.MaxIdx(votes[c]); votes[c][name] > needed*voters[c] {
			number[c] = name + 1
		} else {
			k++
			number[c] = k
		}
	}
	for i, step := range data.Steps {
		if clusters[i] = number[clusters[i]-1]; step.Seed != gibbs.NoSeed {
			clusters[i] = step.Seed + 1
		}
	}
	return k
}

func table(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}
