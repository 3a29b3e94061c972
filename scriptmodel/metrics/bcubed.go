package metrics

import "slices"

// BCubedLabels is B-cubed (Bagga and Baldwin 1998) for two labellings of the
// same items.
func BCubedLabels[G, S comparable](gold []G, system []S) Score {
	c := crossTabulate(gold, system)
	var precision, recall float64
	for _, o := range c.overlaps {
		precision += o.n * o.n / c.system[o.system]
		recall += o.n * o.n / c.gold[o.gold]
	}
	return newScore(ratio(precision, float64(len(gold))), ratio(recall, float64(len(gold))))
}

// BCubed is B-cubed for clusters of mentions that need not be the same, with
// the adjustment of Cai and Strube (2010). A missed mention counts as a system
// singleton. A spurious one is left out of recall, and counts in precision as a
// gold singleton unless the system left it alone too.
func BCubed[M, G, S comparable](gold map[M]G, system map[M]S) Score {
	type both struct {
		gold   G
		system S
	}
	goldSize, systemSize, shared := map[G]float64{}, map[S]float64{}, map[both]float64{}
	for mention, g := range gold {
		goldSize[g]++
		if s, found := system[mention]; found {
			shared[both{g, s}]++
		}
	}
	for _, s := range system {
		systemSize[s]++
	}
	var precisions, recalls []float64
	for mention, g := range gold {
		right, size := 1.0, 1.0
		if s, found := system[mention]; found {
			right, size = shared[both{g, s}], systemSize[s]
		}
		precisions, recalls = append(precisions, right/size), append(recalls, right/goldSize[g])
	}
	for mention, s := range system {
		if _, found := gold[mention]; !found && systemSize[s] > 1 {
			precisions = append(precisions, 1/systemSize[s])
		}
	}
	return newScore(sortedMean(precisions), sortedMean(recalls))
}

// sortedMean sorts first, since a map's order would change the rounding.
func sortedMean(values []float64) float64 {
	slices.Sort(values)
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return ratio(sum, float64(len(values)))
}
