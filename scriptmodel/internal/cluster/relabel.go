package cluster

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

const (
	// leastShare lets a step join a cluster that no draw put it with.
	leastShare = 0.01
	// successionPrior is the pseudo-count of one cluster following another.
	successionPrior = 0.1
	// exampleWeight is the number of steps that an example's words count for.
	exampleWeight = 5
	// A step that is alone stays so unless this much speaks for another cluster.
	lonerBelow = 0.6
	// Beyond so many ESDs less will do, as a loner is then a rare wording more often than a rare event.
	smallCorpus = 15
)

// A choice is a step's best cluster, with what speaks for it. The step itself is
// left out of all that it is compared with.
type choice struct {
	cluster int
	// chance is its probability among the clusters.
	chance float64
	// support is the step's mean co-assignment with it, and words and meaning
	// are cosines with its sums.
	support, words, meaning float64
}

// A chooser weighs every cluster for one step after another.
type chooser struct {
	*profile
	worth float64
	// By cluster: the log of its steps for each ESD beyond the first, and for the
	// open ESD, its steps there and the log odds that the order gives it.
	logRepeat, present, order []float64
	// logBefore[a][b] is the log of twice the chance that a comes before b.
	logBefore, logAfter [][]float64

	partnered, dots, scores []float64
}

// choose returns the best cluster of each step, given those of the others.
func (p *profile) choose(fit Fit) []choice {
	rows := numeric.Table[float64](6, p.k)
	c := &chooser{p, fit.Worth, rows[0], rows[1], rows[2], numeric.Square[float64](p.k), nil, rows[3], rows[4], rows[5]}
	for a, row := range c.logBefore {
		c.logRepeat[a] = math.Log((p.sizes[a] - p.shared[a][a] + 0.5) / (p.sizes[a] + 1))
		for b := range row {
			if a != b {
				row[b] = math.Log(2 * (p.before[a][b] + 1) / (p.shared[a][b] + 2))
			}
		}
	}
	c.logAfter = transposed(c.logBefore)
	choices := make([]choice, len(p.clusters))
	for d := range p.data.NumESDs() {
		c.chooseIn(choices, p.data.Starts[d], p.data.Starts[d+1])
	}
	return choices
}

// chooseIn chooses for the steps of one ESD.
func (c *chooser) chooseIn(choices []choice, first, end int) {
	var steps []int
	clear(c.present)
	clear(c.order)
	power := 1 / math.Sqrt(float64(end-first))
	for i := first; i < end; i++ {
		if own := c.clusters[i] - 1; own >= 0 {
			steps = append(steps, i)
			c.present[own]++
			floats.AddScaled(c.order, power, c.logAfter[own])
		}
	}
	for j, i := range steps {
		own, previous, next := c.clusters[i]-1, c.k, c.k
		if j > 0 {
			previous = c.clusters[steps[j-1]] - 1
		}
		if j+1 < len(steps) {
			next = c.clusters[steps[j+1]] - 1
		}
		c.count(own, previous, next, -1)
		floats.AddScaled(c.order, -power, c.logAfter[own])
		choices[i] = c.best(i, previous, next)
		floats.AddScaled(c.order, power, c.logBefore[own])
		c.count(own, previous, next, +1)
	}
}

func (c *chooser) count(own, previous, next int, sign float64) {
	c.present[own] += sign
	c.sizes[own] += sign
	c.next[previous][own] += sign
	c.next[own][next] += sign
}

func (c *chooser) best(i, previous, next int) choice {
	own := c.clusters[i] - 1
	c.partners(c.partnered, i)[own]--
	clear(c.dots)
	for _, term := range c.terms[i] {
		floats.AddScaled(c.dots, term.value, c.words[term.index])
	}
	all := max(floats.Sum(c.partnered), 1)
	for e, size := range c.sizes {
		option := c.option(i, e)
		c.scores[e] = weigh(
			cue{0.15, math.Log(c.partnered[e]/all + leastShare)},
			cue{0.45, math.Log(option.support + leastShare)},
			cue{6.5, option.words},
			cue{0.6, math.Log(size + 0.5)},
			cue{0.3, math.Log((c.next[previous][e] + successionPrior) * (c.next[e][next] + successionPrior) / (size + successionPrior*float64(c.k+1)))},
			cue{0.21, min(c.present[e], 1) * c.logRepeat[e]},
			cue{0.6, c.order[e]},
			cue{7, c.worth * option.meaning},
		)
	}
	best := floats.MaxIdx(c.scores)
	chosen := c.option(i, best)
	if c.data.Steps[i].Seed != gibbs.NoSeed || c.sizes[own] == 0 && chosen.support+chosen.words < lonerBelow*min(smallCorpus/float64(c.data.NumESDs()), 1) {
		best, chosen = own, c.option(i, own)
	}
	chosen.chance = math.Exp(c.scores[best] - floats.LogSumExp(c.scores))
	return chosen
}

func (c *chooser) option(i, e int) choice {
	own := 0.0
	if e == c.clusters[i]-1 {
		own = c.weight(i)
	}
	o := choice{cluster: e + 1, support: c.partnered[e] / max(c.sizes[e], 1)}
	if len(c.terms[i]) > 0 {
		o.words = cosineWithout(own, c.dots[e], c.wordSquares[e])
	}
	if c.centres != nil {
		o.meaning = cosineWithout(own, floats.Dot(c.meanings[i], c.centres[e]), c.centreSquares[e])
	}
	return o
}

// cosineWithout is the cosine of a vector of length 1 with a sum, once so many
// copies of it are taken from that sum.
func cosineWithout(copies, dot, squares float64) float64 {
	return cosine(dot-copies, squares-2*copies*dot+copies*copies)
}
