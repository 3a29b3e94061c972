package scriptmodel

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// withSeeds gives each named event a cluster of its own that holds all its
// examples, in one chain's state. A name takes the free cluster with most of
// its examples, or else a new one.
func (s *Sampler) withSeeds(clusters []int) []int {
	examples := make([][]int, s.enc.data.NumSeeds)
	for i, step := range s.enc.data.Steps {
		if step.Seed != gibbs.NoSeed {
			examples[step.Seed] = append(examples[step.Seed], i)
		}
	}
	unused := max(slices.Max(clusters), s.enc.model.EventTypes) + 1
	taken := map[int]bool{}
	for _, steps := range examples {
		best, votes := unused, map[int]int{}
		for _, i := range steps {
			if cluster := clusters[i]; !taken[cluster] {
				if votes[cluster]++; votes[cluster] > votes[best] {
					best = cluster
				}
			}
		}
		for _, i := range steps {
			clusters[i] = best
		}
		taken[best] = true
		unused++
	}
	return clusters
}
