package cluster

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

const (
	refineRounds = 3
	// exampleWeight is the number of steps that an example's words count for.
	exampleWeight = 10
	// wordPrior is each word's pseudo-count in a cluster, and transitionPrior the
	// weight of the clusters' sizes in what follows a cluster.
	wordPrior, transitionPrior = 0.1, 2
	// leastAffinity lets a step join a cluster that no draw put it with.
	leastAffinity = 1e-3
)

// refine runs a few rounds of EM on a hidden Markov model whose states are the
// clusters. A step's evidence is its words times its affinity, which ties the
// model to the chains. Examples stay where they are.
func refine(data *gibbs.Data, clusters []int, affinity [][]float64) []int {
	beliefs := table(len(clusters), len(affinity[0]))
	for i, c := range clusters {
		beliefs[i][c-1] = 1
	}
	for range refineRounds {
		evidence, next := weighSteps(data, beliefs, affinity), transitions(data, beliefs)
		for d := range data.NumESDs() {
			first, end := data.Starts[d], data.Starts[d+1]
			smooth(beliefs[first:end], evidence[first:end], next)
		}
	}
	for i, belief := range beliefs {
		clusters[i] = floats.MaxIdx(belief) + 1
	}
	return clusters
}

// weighSteps returns each step's weight under each cluster. A step's own words
// are left out of the counts that it is judged by.
func weighSteps(data *gibbs.Data, beliefs, affinity [][]float64) [][]float64 {
	k := len(beliefs[0])
	counts, totals := table(data.NumWords, k), make([]float64, k)
	for i, step := range data.Steps {
		weight := 1.0
		if step.Seed != gibbs.NoSeed {
			weight = exampleWeight
		}
		for _, word := range step.Words {
			floats.AddScaled(counts[word], weight, beliefs[i])
			floats.AddScaled(totals, weight, beliefs[i])
		}
	}
	evidence := table(len(beliefs), k)
	for i, step := range data.Steps {
		row := evidence[i]
		if step.Seed != gibbs.NoSeed {
			row[step.Seed] = 1
			continue
		}
		for c, own := range beliefs[i] {
			row[c] = math.Log(affinity[i][c] + leastAffinity)
			total := totals[c] - own*float64(len(step.Words)) + wordPrior*float64(data.NumWords)
			for _, word := range step.Words {
				row[c] += math.Log((counts[word][c] - own + wordPrior) / total)
			}
		}
		top := floats.Max(row)
		for c := range row {
			row[c] = math.Exp(row[c] - top)
		}
	}
	return evidence
}

// transitions returns the probability that each cluster follows each other. The
// last row is the start of an ESD, and the last column its end.
func transitions(data *gibbs.Data, beliefs [][]float64) [][]float64 {
	k := len(beliefs[0])
	next := table(k+1, k+1)
	for d := range data.NumESDs() {
		steps := beliefs[data.Starts[d]:data.Starts[d+1]]
		floats.Add(next[k][:k], steps[0])
		for j, belief := range steps {
			for c, p := range belief {
				if j+1 < len(steps) {
					floats.AddScaled(next[c][:k], p, steps[j+1])
				} else {
					next[c][k] += p
				}
			}
		}
	}
	sizes := make([]float64, k+1)
	for _, row := range next {
		floats.Add(sizes, row)
	}
	floats.AddConst(1, sizes)
	normalize(sizes)
	for _, row := range next {
		floats.AddScaled(row, transitionPrior, sizes)
		normalize(row)
	}
	return next
}

// smooth sets one ESD's beliefs by the forward-backward algorithm.
func smooth(beliefs, evidence, next [][]float64) {
	k := len(next) - 1
	copy(beliefs[0], next[k])
	for j, belief := range beliefs {
		if j > 0 {
			clear(belief)
			for c, p := range beliefs[j-1] {
				floats.AddScaled(belief, p, next[c][:k])
			}
		}
		floats.Mul(belief, evidence[j])
		normalize(belief)
	}
	rest, ahead := make([]float64, k), make([]float64, k)
	for c := range rest {
		rest[c] = next[c][k]
	}
	for j := len(beliefs) - 1; j >= 0; j-- {
		floats.Mul(beliefs[j], rest)
		normalize(beliefs[j])
		normalize(floats.MulTo(ahead, rest, evidence[j]))
		for c := range rest {
			rest[c] = floats.Dot(next[c][:k], ahead)
		}
	}
}

func normalize(row []float64) { floats.Scale(1/floats.Sum(row), row) }
