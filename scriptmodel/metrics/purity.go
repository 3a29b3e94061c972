package metrics

import "gonum.org/v1/gonum/floats"

// Purity returns the share of items that have their system cluster's commonest
// gold label, and collocation, the same with gold and system exchanged.
func Purity[G, S comparable](gold []G, system []S) (purity, collocation float64) {
	overlaps, _, _ := crossTabulate(gold, system)
	bySystem, byGold := make([]float64, len(gold)), make([]float64, len(gold))
	for _, o := range overlaps {
		bySystem[o.system], byGold[o.gold] = max(bySystem[o.system], o.n), max(byGold[o.gold], o.n)
	}
	return ratio(floats.Sum(bySystem), float64(len(gold))), ratio(floats.Sum(byGold), float64(len(gold)))
}
