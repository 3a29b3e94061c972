package scriptmodel_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// orderlyTea is a fit, so its events have dispersions. The second is optional.
func orderlyTea(t *testing.T) *scriptmodel.Result {
	c := writeUps(slices.Repeat([]string{
		"boil fresh water; add brown sugar; stir with a silver spoon; drink hot tea",
		"boil fresh water; stir with a silver spoon; drink hot tea",
	}, 20)...)
	r := fit(t, c, with(scriptmodel.Default(), "chains=4 iterations=60 burn-in=30"))
	if got := cellsOf(r.Events(), "steps"); got != "40 | 20 | 40 | 40" {
		t.Fatalf("the plainest script was not found:\n%v", r)
	}
	return r
}

func TestGeneratedESDsFollowTheModel(t *testing.T) {
	const n = 4000
	r := orderlyTea(t)
	events := r.Events()
	names := events.Col("name").Records()
	shares, first, full := make([]float64, len(names)), 0.0, 0.0
	for _, esd := range surely(r.Generate(n, 1)).ESDs {
		for _, step := range esd.Steps {
			shares[slices.Index(names, step.Gold)] += 1.0 / n
		}
		if len(esd.Steps) == len(names) {
			if full++; esd.Steps[0].Gold == names[0] {
				first++
			}
		}
	}
	// Both tolerances are four standard errors.
	wantNear(t, "realization", shares, events.Col("realization").Float(), 4*0.5/math.Sqrt(n))
	q := math.Exp(-events.Col("rho").Float()[0])
	inPlace := 1 / (1 + q + q*q + q*q*q)
	wantNear(t, "event 1 comes first", []float64{first / full}, []float64{inPlace}, 4*math.Sqrt(inPlace*(1-inPlace)/full))
}

func TestRareEventsAreGeneratedGivenThatOneOccurs(t *testing.T) {
	const n = 20_000
	c := writeUps("boil water; add sugar; drink tea", "boil water; drink tea", "drink tea")
	for _, against := range []string{"10", "1000000"} {
		r := fit(t, c, with(briefPreset("thesis"), "event-types=3 alpha-minus="+against))
		names, want, none := r.Events().Col("name").Records(), r.Events().Col("realization").Float(), 1.0
		for _, p := range want {
			none *= 1 - p
		}
		for e := range want {
			want[e] /= 1 - none
		}
		shares := make([]float64, len(names))
		for _, esd := range surely(r.Generate(n, 1)).ESDs {
			for _, step := range esd.Steps {
				shares[slices.Index(names, step.Gold)] += 1.0 / n
			}
		}
		wantNear(t, "alpha-minus="+against, shares, want, 4*0.5/math.Sqrt(n))
	}
}

func TestAGeneratedScriptIsRecovered(t *testing.T) {
	generated := surely(orderlyTea(t).Generate(60, 1))
	for _, cfg := range []scriptmodel.Config{
		with(scriptmodel.Default(), "chains=4 event-types=6"),
		with(scriptmodel.Thesis(), "chains=4 iterations=200 burn-in=100 event-types=4 participant-types=12"),
	} {
		if got := fit(t, generated, cfg).Metrics().Col("f1").Float(); slices.Min(got) < 0.85 {
			t.Errorf("extended=%v: events, paraphrase and ordering score %.2f", cfg.Extended, got)
		}
	}
}

func TestTheSeedDecidesWhatIsGenerated(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		r := fit(t, someCoffee(), cfg)
		generate := func(r *scriptmodel.Result, seed uint64) *corpus.Corpus { return surely(r.Generate(5, seed)) }
		want := generate(r, 1)
		if !reflect.DeepEqual(generate(surely(scriptmodel.Load(saved(t, r))), 1), want) || reflect.DeepEqual(generate(r, 2), want) {
			t.Error("one seed must give one corpus, and another seed another")
		}
	})
}

func TestGenerateRefusesWhatItCannotDo(t *testing.T) {
	for _, n := range []int{0, 100_001} {
		_, err := teaScript().Generate(n, 1)
		wantError(t, err, "between 1 and 100000")
	}
	_, err := surely(scriptmodel.NewResult(writeUps("wait"), scriptmodel.Grouping{Events: [][]int{{0}}, NoEvent: []int{0}})).Generate(1, 1)
	wantError(t, err, "without events")
}
