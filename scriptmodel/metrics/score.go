package metrics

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

// A contingency counts the items of each gold cluster, each system cluster and
// each overlap, all in order of first use, so that sums do not depend on a map.
type contingency struct {
	gold, system []float64
	overlaps     []overlap
}

type overlap struct {
	gold, system int
	n            float64
}

func crossTabulate[G, S comparable](gold []G, system []S) contingency {
	var c contingency
	goldIDs, systemIDs, overlapIDs := map[G]int{}, map[S]int{}, map[[2]int]int{}
	for i := range gold {
		g, s := tick(goldIDs, &c.gold, gold[i]), tick(systemIDs, &c.system, system[i])
		id, ok := overlapIDs[[2]int{g, s}]
		if !ok {
			id = len(c.overlaps)
			overlapIDs[[2]int{g, s}], c.overlaps = id, append(c.overlaps, overlap{gold: g, system: s})
		}
		c.overlaps[id].n++
	}
	return c
}

func tick[T comparable](ids map[T]int, counts *[]float64, label T) int {
	id, ok := ids[label]
	if !ok {
		id = len(*counts)
		ids[label], *counts = id, append(*counts, 0)
	}
	(*counts)[id]++
	return id
}
