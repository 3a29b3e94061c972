package metrics

// BCubedLabels is B-cubed (Bagga and Baldwin 1998) for two labellings of the
// same items.
func BCubedLabels[G, S comparable](gold []G, system []S) Score {
	overlaps, ofGold, ofSystem := crossTabulate(gold, system)
	var precision, recall float64
	for _, o := range overlaps {
		precision += o.n * o.n / ofSystem[o.system]
		recall += o.n * o.n / ofGold[o.gold]
	}
	return newScore(ratio(precision, float64(len(gold))), ratio(recall, float64(len(gold))))
}
