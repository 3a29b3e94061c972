package metrics_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

func lower(a, b int) bool { return 0 < a && a < b }

// A sample is a small random corpus, with ties in its gold order and steps of event 0.
type sample struct {
	esd, system []int
	gold        []string
}

func forSamples(check func(s sample)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var s sample
		labels, events := 1+rng.IntN(5), 1+rng.IntN(6)
		for d := range 1 + rng.IntN(6) {
			for range 1 + rng.IntN(6) {
				s.esd, s.system = append(s.esd, d), append(s.system, rng.IntN(events))
				s.gold = append(s.gold, strconv.Itoa(rng.IntN(labels)))
			}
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

func TestParaphraseEqualsListingEveryPair(t *testing.T) {
	forSamples(func(s sample) {
		var gold, system []bool
		for i := range s.gold {
			for j := range i {
				gold, system = append(gold, s.gold[i] == s.gold[j]), append(system, s.system[i] == s.system[j])
			}
		}
		want := metrics.Binary(gold, system)
		checkScore(t, "Paraphrase", metrics.Paraphrase(s.gold, s.system), want.Precision, want.Recall)
	})
}

func TestOrderingEqualsListingEveryPair(t *testing.T) {
	forSamples(func(s sample) {
		precedes := map[[2]string]int{}
		for j := range s.gold {
			for i := range j {
				if s.esd[i] == s.esd[j] {
					precedes[[2]string{s.gold[i], s.gold[j]}]++
				}
			}
		}
		var gold, system []bool
		for i, a := range s.gold {
			for j, b := range s.gold {
				forward, backward := precedes[[2]string{a, b}], precedes[[2]string{b, a}]
				if s.esd[i] != s.esd[j] && (a == b || forward != backward) {
					gold, system = append(gold, forward > backward), append(system, lower(s.system[i], s.system[j]))
				}
			}
		}
		want := metrics.Binary(gold, system)
		checkScore(t, "Ordering", metrics.Ordering(s.esd, s.gold, s.system, lower), want.Precision, want.Recall)
	})
}

func TestExchangingGoldAndSystemExchangesPrecisionAndRecall(t *testing.T) {
	forSamples(func(s sample) {
		b, p := metrics.BCubedLabels(s.gold, s.system), metrics.Paraphrase(s.gold, s.system)
		checkScore(t, "BCubedLabels", metrics.BCubedLabels(s.system, s.gold), b.Recall, b.Precision)
		checkScore(t, "Paraphrase", metrics.Paraphrase(s.system, s.gold), p.Recall, p.Precision)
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
		if metrics.BCubedLabels(s.gold, s.system) != metrics.BCubedLabels(s.gold, renamed) ||
			metrics.Paraphrase(s.gold, s.system) != metrics.Paraphrase(s.gold, renamed) {
			t.Errorf("renaming %v changed a score", s.system)
		}
		checkScore(t, "a labelling against itself", metrics.BCubedLabels(renamed, s.system), 1, 1)
	})
}
