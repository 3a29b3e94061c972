package cluster

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// bisect puts each ESD on side 0 or 1, by the first principal component of their words.
func (s *Steps) bisect() (sides []int, minority int, overlap float64) {
	const fewest = 3
	esds, words := subjects(s.text)
	scores := principalScores(esds, words)
	cut, sums := (floats.Min(scores)+floats.Max(scores))/2, numeric.Table[float64](2, words)
	var sizes [2]float64
	sides = make([]int, len(esds))
	for d, terms := range esds {
		if scores[d] > cut {
			sides[d] = 1
		}
		if len(terms) > 0 {
			sizes[sides[d]]++
			addScaled(sums[sides[d]], 1, terms)
		}
	}
	within := func(g int) float64 { return (floats.Dot(sums[g], sums[g]) - sizes[g]) / (sizes[g] * (sizes[g] - 1)) }
	const unrelated = 1e-9
	if minority = int(min(sizes[0], sizes[1])); minority < fewest || min(within(0), within(1)) < unrelated {
		return sides, 0, 1
	}
	return sides, minority, floats.Dot(sums[0], sums[1]) / (sizes[0] * sizes[1]) / min(within(0), within(1))
}

// principalScores returns each row's place on the first principal component, by power iteration.
func principalScores(rows [][]cell, columns int) []float64 {
	const rounds = 12
	scores, axis := make([]float64, len(rows)), make([]float64, columns)
	for r := range scores {
		scores[r] = math.Sin(float64(r * r)) // any start will do that follows no pattern in the rows
	}
	for range rounds {
		floats.AddConst(-floats.Sum(scores)/float64(len(scores)), scores)
		floats.Scale(cosine(1, floats.Dot(scores, scores)), scores)
		clear(axis)
		for r, row := range rows {
			addScaled(axis, scores[r], row)
		}
		for r, row := range rows {
			scores[r] = 0
			for _, c := range row {
				scores[r] += c.value * axis[c.index]
			}
		}
	}
	return scores
}

// subjects returns a vector of length 1 for each ESD, over the words that recur.
// Where the parser can tell, it has only nouns and main verbs: any two tasks share "the".
func subjects(t *text.Text) (esds [][]cell, words int) {
	var vocabulary text.Vocabulary
	ids := make([][]int, len(t.Corpus.ESDs))
	for d, steps := range text.ByESD(t, t.Steps) {
		for _, step := range steps {
			for _, m := range step.Mentions {
				ids[d] = append(ids[d], vocabulary.Add(m.Head))
			}
			if step.Verb != "" {
				ids[d] = append(ids[d], vocabulary.Add(step.Verb+" "+step.Particle))
			}
			if step.Plain {
				for _, stem := range step.Stems {
					ids[d] = append(ids[d], vocabulary.Add(stem))
				}
			}
		}
		slices.Sort(ids[d])
		ids[d] = slices.Compact(ids[d])
	}
	rarities := text.Rarities(ids, len(vocabulary.Values))
	esds = make([][]cell, len(ids))
	for d, own := range ids {
		own = slices.DeleteFunc(own, func(id int) bool { return rarities[id] == 0 })
		for _, id := range own {
			esds[d] = append(esds[d], cell{id, 1 / math.Sqrt(float64(len(own)))})
		}
	}
	return esds, len(rarities)
}

func addScaled(sum []float64, scale float64, sparse []cell) {
	for _, c := range sparse {
		sum[c.index] += scale * c.value
	}
}
