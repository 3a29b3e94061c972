package scriptmodel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// planted returns write-ups of the events that route chooses. A step has three of
// its event's five words, and one that any step may have.
func planted(rng *rand.Rand, esds int, route func() []int) *corpus.Corpus {
	c := &corpus.Corpus{}
	for d := range esds {
		esd := corpus.ESD{ID: fmt.Sprint(d)}
		for _, e := range route() {
			words := fmt.Sprintf("α%[1]dx%[2]d β%[1]dx%[3]d γ%[1]d μ%[4]d", e, rng.IntN(2), rng.IntN(2), rng.IntN(40))
			esd.Steps = append(esd.Steps, corpus.Step{Text: words, Gold: fmt.Sprint(e)})
		}
		c.ESDs = append(c.ESDs, esd)
	}
	return c
}

func eventsF1(r *scriptmodel.Result) float64 { return r.Metrics().Col("f1").Float()[0] }

func TestTheNumberOfEventsFollowsTheData(t *testing.T) {
	if testing.Short() {
		t.Skip("fits eight models")
	}
	var rng *rand.Rand
	for name, test := range map[string]struct {
		events, esds int
		route        func() []int
	}{
		"few write-ups": {6, 12, func() []int { return []int{0, 1, 2, 3, 4, 5} }},
		"many events":   {50, 100, func() []int { return slices.Sorted(slices.Values(rng.Perm(50)[:10])) }},
		"branches":      {8, 40, func() []int { b := 3 * rng.IntN(2); return []int{0, 1 + b, 2 + b, 3 + b, 7} }},
		"loops":         {4, 40, func() []int { return slices.Concat([]int{0}, slices.Repeat([]int{1, 2}, 1+rng.IntN(4)), []int{3}) }},
	} {
		rng = rand.New(rand.NewPCG(1, 4)) // The cases come in any order.
		c := planted(rng, test.esds, test.route)
		for seed := range uint64(2) {
			cfg := scriptmodel.Default()
			cfg.Seed = seed
			if r := fit(t, c, cfg); eventsF1(r) < 0.9 || 10*max(r.Events().Nrow()-test.events, test.events-r.Events().Nrow()) > test.events {
				t.Errorf("%s, seed %d: %d events for %d, at an F1 of %.2f", name, seed, r.Events().Nrow(), test.events, eventsF1(r))
			}
		}
	}
}

func TestAUserGetsAtMostTheEventsAskedFor(t *testing.T) {
	log := writeUps(slices.Repeat([]string{"a; b; c; d; e; f; g"}, 8)...)
	for _, src := range []corpus.Source{datasets.Coffee, log} {
		for _, most := range []int{1, 3, 6} {
			if got := fit(t, src, with(briefPreset("default"), fmt.Sprint("event-types=", most))).Events().Nrow(); got > most {
				t.Errorf("got %d events, of at most %d", got, most)
			}
		}
	}
}

func TestALogKeepsItsActivities(t *testing.T) {
	cases := slices.Repeat([]string{"Open; check; pay; close", "open; check; ask; check; reject; close", "open; n/a; check; pay; close"}, 5)
	r := fit(t, writeUps(cases...), scriptmodel.Default())
	for _, row := range r.Assignments().Maps() {
		if text := row["text"].(string); (text == "n/a") != (row["event"] == 0) || text != "n/a" && !strings.EqualFold(text, row["name"].(string)) {
			t.Errorf("got %v", row)
		}
	}
	resumed := runUntil(t, surely(surely(scriptmodel.Load(saved(t, fit(t, writeUps(cases...), scriptmodel.Default().Until(5))))).Sampler()), r.Sweeps())
	wantSame(t, "resumed", shown(resumed), shown(r))
}

func TestVectorsCountForWhatTheyAreWorth(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 4))
	c := planted(rng, 15, func() []int { return rng.Perm(8)[:6] })
	score := func(worded bool, signal float32) float64 {
		c := c.Clone()
		for _, esd := range c.ESDs {
			for j := range esd.Steps {
				step := &esd.Steps[j]
				for k := range 16 {
					step.Vector = append(step.Vector, float32(rng.NormFloat64()))
					if fmt.Sprint(k/2) == step.Gold {
						step.Vector[k] += signal
					}
				}
				if !worded {
					step.Text = fmt.Sprint("μ", rng.Int())
				}
			}
		}
		return eventsF1(fit(t, c, scriptmodel.Default()))
	}
	if told, noise := score(false, 8), score(false, 0); told < 0.9 || noise > 0.6 {
		t.Errorf("without words, telling vectors give %.2f and noise %.2f", told, noise)
	}
	if plain, noise := eventsF1(fit(t, c, scriptmodel.Default())), score(true, 0); noise < plain-0.05 {
		t.Errorf("noise lowers the score from %.2f to %.2f", plain, noise)
	}
	_, err := scriptmodel.Fit(t.Context(), surely(scriptmodel.WithVectors(writeUps("a; b"), [][]float32{{1}, {2}})), scriptmodel.Thesis())
	wantError(t, err, "only Markov chains read vectors")
}

func TestARefitOfAResultsCorpusHasItsVectors(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	c := planted(rng, 12, func() []int { return rng.Perm(4) })
	c.Encoder = corpus.Encoder{Name: "mine", Checksum: "1"}
	for _, esd := range c.ESDs {
		for j := range esd.Steps {
			step := &esd.Steps[j]
			step.Text, step.Vector = fmt.Sprint("μ", rng.Int()), make([]float32, 40)
			for k := range step.Vector {
				if step.Vector[k] = 5 + float32(rng.NormFloat64()); fmt.Sprint(k/10) == step.Gold {
					step.Vector[k] += 4
				}
			}
		}
	}
	first := fit(t, c, scriptmodel.Default())
	if again := fit(t, first.Corpus(), scriptmodel.Default()); again.Encoder() != "mine" || eventsF1(again) < 0.9 {
		t.Errorf("the refit has the encoder %q and scores %.2f", again.Encoder(), eventsF1(again))
	}
	wantSame(t, "its labels", asCSV(surely(first.Label(first.Corpus())).Assignments()), asCSV(surely(first.Label(c)).Assignments()))
}

func TestEachKindOfChainHasItsOwnMoves(t *testing.T) {
	for changes, moves := range map[string][2]scriptmodel.Move{
		"markov-share=1":    {scriptmodel.MoveRetype, scriptmodel.MoveRealize},
		"markov-share=0.75": {scriptmodel.MoveRealize, scriptmodel.MoveRetype},
	} {
		s := surely(scriptmodel.NewSampler(someCoffee(), with(briefPreset("default"), changes)))
		before := table.Ints(s.Assignments(), "type")
		if err := s.Move(moves[0], "1"); err != nil || slices.Equal(before, table.Ints(s.Assignments(), "type")) {
			t.Errorf("%s: %s changed nothing: %v", changes, moves[0], err)
		}
		wantError(t, s.Move(moves[1], "1"), "markov-share")
	}
}

func TestAnEnglishEncoderHasNoSayInAnotherLanguage(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	c := planted(rng, 10, func() []int { return rng.Perm(8)[:6] })
	vectors := make([][]float32, c.NumSteps())
	for i := range vectors {
		vectors[i] = []float32{float32(i % 2), rng.Float32()}
	}
	embedded := surely(scriptmodel.WithVectors(c, vectors))
	embedded.Encoder = corpus.Encoder{Name: "all-MiniLM-L6-v2"}
	r := fit(t, embedded, briefPreset("default"))
	wantSame(t, "the events", asCSV(r.Assignments()), asCSV(fit(t, c, briefPreset("default")).Assignments()))
	if !strings.Contains(fmt.Sprint(r.Notes()), "knows only English") {
		t.Errorf("the notes are %q", r.Notes())
	}
}
