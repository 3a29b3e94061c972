package baselines

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// R11 adds participant types to the script of [R10], in the style of Regneri,
// Koller, Ruppenhofer and Pinkal (2011). Mentions with equal heads are of one
// type. Two heads score by their WordNet similarity and by how often they stand
// in for each other in a node of the graph, less a threshold.
//
// The original finds the partition of best total score by an integer program.
// This one is greedy: it joins the two types of best mean score, until no
// joining raises the total.
func R11(src corpus.Source) (*scriptmodel.Result, error) {
	return run(src, func(t *reading) (scriptmodel.Grouping, error) {
		events, err := t.aligned()
		if err != nil {
			return events, err
		}
		return t.withParticipants(events, tuned), nil
	})
}

func (t *reading) withParticipants(l scriptmodel.Grouping, s settings) scriptmodel.Grouping {
	nouns := t.vocabulary((*text.Step).Heads)
	lin, sharing := nouns.lin(wordnet.Noun, s.NounSenses, 1), nodeSharing(nouns, slices.Concat(l.Events...))
	scores := symmetric(len(nouns.words), func(a, b int) float64 {
		return (1-s.StructureShare)*lin[a][b] + s.StructureShare*sharing[a][b] - s.LinkAbove
	})
	types := make([]int, len(nouns.words))
	for w := range types {
		types[w] = w
	}
	cluster.Agglomerate(scores, nouns.steps, 0, func(a, b int) bool {
		for w := range types {
			if types[w] == b {
				types[w] = a
			}
		}
		return true
	})
	mentions := make([][]int, len(t.steps))
	for i, words := range nouns.of {
		for _, w := range words {
			mentions[i] = append(mentions[i], types[w])
		}
	}
	l.System, l.Participants = "R11-style", text.ByESD(t.text, mentions)
	return l
}

// nodeSharing is the cosine of two nouns' counts in the nodes. It falls to 0 as
// the rarer noun's steps name the other too, since one step seldom names a
// participant twice.
func nodeSharing(nouns vocabulary, events []int) [][]float64 {
	counts, together := numeric.Table[float64](len(nouns.words), slices.Max(events)), map[[2]int]float64{}
	for i, words := range nouns.of {
		words = slices.Compact(slices.Sorted(slices.Values(words)))
		for _, w := range words {
			if events[i] > 0 {
				counts[w][events[i]-1]++
			}
			for _, other := range words {
				together[[2]int{w, other}]++
			}
		}
	}
	for _, row := range counts {
		if norm := floats.Norm(row, 2); norm > 0 {
			floats.Scale(1/norm, row)
		}
	}
	return symmetric(len(counts), func(a, b int) float64 {
		return floats.Dot(counts[a], counts[b]) * (1 - together[[2]int{a, b}]/min(nouns.steps[a], nouns.steps[b]))
	})
}
