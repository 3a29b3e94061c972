package metrics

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
