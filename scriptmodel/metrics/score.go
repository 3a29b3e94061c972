package metrics

import "github.com/scriptmodel/toolkit/internal/numeric"

// A Score holds values from 0 to 1. A ratio of nothing to nothing is 0.
type Score struct{ Precision, Recall, F1 float64 }

func newScore(precision, recall float64) Score {
	return Score{precision, recall, ratio(2*precision*recall, precision+recall)}
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// An overlap counts the items that a gold cluster and a system cluster share.
type overlap struct {
	gold, system int
	n            float64
}

// crossTabulate counts the items of each overlap and each cluster, all in order
// of first use, so that sums do not depend on a map.
func crossTabulate[G, S comparable](gold []G, system []S) (overlaps []overlap, ofGold, ofSystem []float64) {
	golds, _ := numeric.Number(gold)
	systems, _ := numeric.Number(system)
	var pairs numeric.Numbering[overlap]
	ofGold, ofSystem = make([]float64, len(gold)), make([]float64, len(gold))
	for i, g := range golds {
		at := pairs.Add(overlap{gold: g, system: systems[i]})
		pairs.Values[at].n++
		ofGold[g]++
		ofSystem[systems[i]]++
	}
	return pairs.Values, ofGold, ofSystem
}
