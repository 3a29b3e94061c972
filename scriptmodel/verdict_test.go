package scriptmodel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func joined(parts ...*corpus.Corpus) *corpus.Corpus {
	all := &corpus.Corpus{}
	for _, part := range parts {
		for _, esd := range part.WithoutGold().ESDs {
			all.ESDs = append(all.ESDs, corpus.ESD{ID: fmt.Sprint(len(all.ESDs)), Steps: esd.Steps})
		}
	}
	return all
}

// randomWords returns write-ups whose words are drawn from so many.
func randomWords(rng *rand.Rand, words int) *corpus.Corpus {
	var noise []string
	for range 30 {
		var steps []string
		for range 6 {
			steps = append(steps, fmt.Sprintf("λ%d λ%d λ%d", rng.IntN(words), rng.IntN(words), rng.IntN(words)))
		}
		noise = append(noise, strings.Join(steps, "; "))
	}
	return writeUps(noise...)
}

func TestEachWeaknessGetsItsOwnVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("fits two dozen models")
	}
	coffee, other := surely(datasets.Coffee.Load()), surely(datasets.Shower.Load())
	for seed := range uint64(2) {
		cfg, rng, shuffled := scriptmodel.Default(), rand.New(rand.NewPCG(seed, 0)), coffee.Clone()
		cfg.Seed = seed
		for _, esd := range shuffled.ESDs {
			rng.Shuffle(len(esd.Steps), func(i, j int) { esd.Steps[i], esd.Steps[j] = esd.Steps[j], esd.Steps[i] })
		}
		log := writeUps(slices.Repeat([]string{"open; check; pay; close", "open; check; refuse; close"}, 8)...)
		for want, r := range map[string]*scriptmodel.Result{
			"Unchecked: this result was not sampled":     teaScript(),
			"Unchecked: too few draws, 2 after":          fit(t, coffee, cfg.Until(cfg.BurnIn+2)),
			"Unchecked: one chain":                       fit(t, coffee, with(cfg, "chains=1")),
			"Unchecked: one write-up":                    fit(t, coffee.Head(1), cfg),
			"Unstable: 2 write-ups are too few":          fit(t, coffee.Head(2), cfg),
			"Unstable: the 20 write-ups are copies":      fit(t, joined(slices.Repeat([]*corpus.Corpus{coffee.Head(1)}, 20)...), cfg),
			"Unstable: the steps are the activities":     fit(t, log, with(cfg, "markov-share=0")),
			"Unstable: the write-ups seem to be of 2":    fit(t, joined(coffee.Head(20), other.Head(10)), cfg),
			"Unstable: the write-ups have too little in": fit(t, randomWords(rng, 1e6), cfg),
			"Unstable: the events have no usual order":   fit(t, shuffled, cfg),
			"Unstable":                               fit(t, randomWords(rng, 60), cfg),
			"Stable: the scripts of the two halves":  fit(t, coffee, cfg),
			"Unstable: every step is a non-answer":   fit(t, writeUps(slices.Repeat([]string{"n/a; none; idk", "n/a; idk", "none; idk"}, 4)...), cfg),
			"Unstable: the fit found only one event": fit(t, coffee, with(cfg, "event-types=1")),
			"Stable: the steps are the":              fit(t, writeUps(slices.Repeat([]string{"⏰; 🚿; ☕; 🚗", "⏰; ☕; 🚗"}, 8)...), cfg),
			"Stable: the steps are the activities":   fit(t, log, cfg),
		} {
			if !strings.HasPrefix(r.Verdict(), want) {
				t.Errorf("seed %d: got %q, want %q", seed, r.Verdict(), want)
			}
		}
	}
}
