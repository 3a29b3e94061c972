package metrics

// Binary scores a system's yes or no to each of some questions, such as whether
// two steps mean the same (Eq. 7.1 to 7.3 of Frermann 2013).
func Binary(gold, system []bool) Score {
	var right, claimed, wanted float64
	for i, yes := range gold {
		if yes {
			wanted++
		}
		if system[i] {
			claimed++
		}
		if yes && system[i] {
			right++
		}
	}
	return newScore(ratio(right, claimed), ratio(right, wanted))
}

// Paraphrase scores "means the same" over all pairs of items.
func Paraphrase[G, S comparable](gold []G, system []S) Score {
	c := crossTabulate(gold, system)
	right := 0.0
	for _, o := range c.overlaps {
		right += o.n * (o.n - 1) / 2
	}
	return newScore(ratio(right, pairsWithin(c.system)), ratio(right, pairsWithin(c.gold)))
}

func pairsWithin(sizes []float64) float64 {
	pairs := 0.0
	for _, n := range sizes {
		pairs += n * (n - 1) / 2
	}
	return pairs
}

// Ordering scores "happens before" over all pairs of steps from different ESDs.
// The steps come in corpus order, each with its ESD, gold label and system event.
//
// In the gold standard one label is before another if, within ESDs, its steps
// precede the other's more often than they follow them. Ties are left out.
func Ordering(esd []int, gold []string, system []int, before func(a, b int) bool) Score {
	type kind struct {
		gold   string
		system int
	}
	var kinds []kind
	var counts []float64
	ids, of := map[kind]int{}, make([]int, len(gold))
	for i := range gold {
		if of[i] = tick(ids, &counts, kind{gold[i], system[i]}); of[i] == len(kinds) {
			kinds = append(kinds, kind{gold[i], system[i]})
		}
	}
	precedes, together := map[[2]string]int{}, map[[2]int]float64{}
	for a := range gold {
		together[[2]int{of[a], of[a]}]++
		for b := a + 1; b < len(gold) && esd[b] == esd[a]; b++ {
			precedes[[2]string{gold[a], gold[b]}]++
			together[[2]int{of[a], of[b]}]++
			together[[2]int{of[b], of[a]}]++
		}
	}
	var right, claimed, wanted float64
	for i, a := range kinds {
		for j, b := range kinds {
			lead := precedes[[2]string{a.gold, b.gold}] - precedes[[2]string{b.gold, a.gold}]
			if lead == 0 && a.gold != b.gold {
				continue
			}
			pairs, says := counts[i]*counts[j]-together[[2]int{i, j}], before(a.system, b.system)
			if says {
				claimed += pairs
			}
			if lead > 0 {
				wanted += pairs
			}
			if says && lead > 0 {
				right += pairs
			}
		}
	}
	return newScore(ratio(right, claimed), ratio(right, wanted))
}
