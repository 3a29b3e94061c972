package cluster

import "math"

// A cue is one term of a regression.
type cue struct{ weight, value float64 }

// weigh sums the cues. The weights of this package's four regressions were fitted
// to labelled corpora. Some of merging's and relabelling's, among them all for
// vectors, were then set by searching for the best scores on the same corpora.
func weigh(cues ...cue) (sum float64) {
	for _, c := range cues {
		sum += c.weight * c.value
	}
	return sum
}

// boundedLogit is finite at 0 and 1.
func boundedLogit(p float64) float64 {
	const margin = 0.01
	return math.Log((p + margin) / (1 - p + margin))
}
