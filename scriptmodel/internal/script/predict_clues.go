package script

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// Learning stops early, so that a weight stays near 0 unless many ESDs bear it out.
	clueEpochs, clueRate = 6, 0.02
	// These bound its time on a large corpus.
	maxClues, maxHidden = 200, 2000
)

// clues tell from an ESD's words which event it left out: who writes of a
// ticket is likely to have bought one. A common word has a weight for each
// label, which adds to the log odds of that label.
type clues map[int][]float64

// learnClues fits a multinomial logistic regression by stochastic gradient
// ascent. Each example hides a step that is the only one of its event in its ESD.
func learnClues(d trainingSet, realization []float64) clues {
	c := clues{}
	for _, w := range commonest(d, maxClues) {
		c[w] = make([]float64, len(realization))
	}
	for epoch := range clueEpochs {
		rate, taught := clueRate*(1-float64(epoch)/clueEpochs), 0
		for i, labels := range d.Labels {
			for j, e := range labels {
				if taught == maxHidden || e == None || slices.Index(labels, e) < j || slices.Contains(labels[j+1:], e) {
					continue
				}
				taught++
				words := c.in(slices.Concat(d.Steps[i][:j], d.Steps[i][j+1:]))
				gradient := c.lift(words, len(realization))
				for other, r := range realization {
					gradient[other] *= r / (1 - r)
				}
				for _, present := range slices.Concat(labels[:j], labels[j+1:]) {
					gradient[present] = 0
				}
				floats.Scale(-1/floats.Sum(gradient), gradient)
				gradient[e]++
				for _, w := range words {
					floats.AddScaled(c[w], rate, gradient)
				}
			}
		}
	}
	return c
}

func commonest(d trainingSet, n int) []int {
	words, counts := make([]int, d.Words), make([]int, d.Words)
	for _, steps := range d.Steps {
		for _, w := range slices.Concat(steps...) {
			words[w] = w
			counts[w]++
		}
	}
	slices.SortStableFunc(words, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	return words[:min(n, len(words))]
}

// in returns the distinct words of the steps that are clues.
func (c clues) in(steps []bag) []int {
	words := slices.DeleteFunc(slices.Concat(steps...), func(w int) bool { return c[w] == nil })
	slices.Sort(words)
	return slices.Compact(words)
}

// lift returns the factor by which the words raise the odds of each label.
func (c clues) lift(words []int, labels int) []float64 {
	lift := make([]float64, labels)
	for _, w := range words {
		floats.Add(lift, c[w])
	}
	for e, sum := range lift {
		lift[e] = math.Exp(sum)
	}
	return lift
}
