package metrics_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A sample is a small random pair of labellings.
type sample struct {
	system []int
	gold   []string
}

func forSamples(check func(s sample)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var s sample
		labels, events := 1+rng.IntN(5), 1+rng.IntN(6)
		for range 1 + rng.IntN(30) {
			s.gold, s.system = append(s.gold, strconv.Itoa(rng.IntN(labels))), append(s.system, rng.IntN(events))
		}
		check(s)
	}
}

func TestBCubedIsTheMeanOverItems(t *testing.T) {
	forSamples(func(s sample) {
		var precision, recall float64
		for i := range s.gold {
			var both, sameGold, sameSystem float64
			for j := range s.gold {
				g, e := s.gold[i] == s.gold[j], s.system[i] == s.system[j]
				both, sameGold, sameSystem = both+count(g && e), sameGold+count(g), sameSystem+count(e)
			}
			precision, recall = precision+both/sameSystem, recall+both/sameGold
		}
		n := float64(len(s.gold))
		checkScore(t, "BCubedLabels", metrics.BCubedLabels(s.gold, s.system), precision/n, recall/n)
	})
}

func count(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

func TestExchangingGoldAndSystemExchangesPrecisionAndRecall(t *testing.T) {
	forSamples(func(s sample) {
		b := metrics.BCubedLabels(s.gold, s.system)
		checkScore(t, "BCubedLabels", metrics.BCubedLabels(s.system, s.gold), b.Recall, b.Precision)
		purity, collocation := metrics.Purity(s.gold, s.system)
		if c, p := metrics.Purity(s.system, s.gold); p != purity || c != collocation {
			t.Errorf("purity %v and collocation %v became %v and %v", purity, collocation, p, c)
		}
	})
}

func TestNamesOfClustersDoNotMatter(t *testing.T) {
	forSamples(func(s sample) {
		renamed := make([]string, len(s.system))
		for i, e := range s.system {
			renamed[i] = strconv.Itoa(100 - e)
		}
		if metrics.BCubedLabels(s.gold, s.system) != metrics.BCubedLabels(s.gold, renamed) {
			t.Errorf("renaming %v changed a score", s.system)
		}
		checkScore(t, "a labelling against itself", metrics.BCubedLabels(renamed, s.system), 1, 1)
	})
}
