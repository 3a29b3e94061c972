package pile_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// scriptOf makes an event of each different text.
func scriptOf(esds [][]string) *script.Script {
	events, _ := numeric.Number(slices.Concat(esds...))
	for i := range events {
		events[i]++
	}
	return script.Estimate(must(text.Read(must(corpus.FromSlices(esds)), text.ContentWords)), script.Labels{Events: events, Priors: script.Priors{Word: 0.1}})
}

// planted draws write-ups that share six usual and four optional events. Each variant has so many of its own.
func planted(rng *rand.Rand, n, own int, kept float64, shares ...float64) (esds [][]string, variants []int) {
	for range n {
		variant, steps := 0, []string{"start"}
		for u := rng.Float64(); u > shares[variant]; variant++ {
			u -= shares[variant]
		}
		add := func(kind string, events int, chance float64) {
			for e := range events {
				if rng.Float64() < chance {
					steps = append(steps, fmt.Sprint(kind, e))
				}
			}
		}
		add("early", 3, kept)
		add(fmt.Sprint("way", variant, "x"), own, kept)
		add("extra", 4, 0.45)
		add("late", 3, kept)
		esds, variants = append(esds, append(steps, "stop")), append(variants, variant)
	}
	return esds, variants
}

func TestPlantedVariantsAreFound(t *testing.T) {
	for _, c := range []struct {
		n, own int
		kept   float64
		shares []float64
	}{
		{40, 3, 0.85, []float64{0.5, 0.5}}, {100, 2, 0.85, []float64{0.7, 0.3}}, {100, 1, 0.97, []float64{0.6, 0.4}},
		{120, 3, 0.75, []float64{0.5, 0.3, 0.2}}, {2000, 3, 0.9, []float64{0.4, 0.3, 0.15, 0.1, 0.05}},
	} {
		const runs = 8
		mean := 0.0
		for seed := range uint64(runs) {
			esds, variants := planted(rand.New(rand.NewPCG(seed, 0)), c.n, c.own, c.kept, c.shares...)
			mean += metrics.BCubedLabels(variants, pile.VariantsOf(scriptOf(esds)).Assigned).F1 / runs
		}
		if t.Logf("%v: %.3f", c, mean); mean < 0.9 {
			t.Errorf("%v: the F1 is %.3f", c, mean)
		}
	}
}

func TestOptionalEventsMakeNoVariant(t *testing.T) {
	for seed := range uint64(40) {
		esds, _ := planted(rand.New(rand.NewPCG(seed, 0)), 12+5*int(seed), 3, 0.7, 1)
		if all := pile.VariantsOf(scriptOf(esds)).All; len(all) != 1 {
			t.Errorf("seed %d gives %v", seed, all)
		}
	}
}

func traces(counts map[string]int, order ...string) (esds [][]string) {
	for _, trace := range order {
		esds = append(esds, slices.Repeat([][]string{strings.Fields(trace)}, max(counts[trace], 1))...)
	}
	return esds
}

func TestTablesOfAFork(t *testing.T) {
	const phone, web = "choose call speak eat", "choose click type eat"
	s := scriptOf(traces(map[string]int{phone: 20, web: 30}, phone, web, "choose call speak speak eat", "eat choose click type", "choose click type tip"))
	v := pile.VariantsOf(s)
	if got := fmt.Sprint(v.Table().Select([]string{"name", "esds", "marker_names"}).Records()[1:]); got != "[[click 32 click; type] [call 21 call; speak]]" {
		t.Errorf("the variants are %s", got)
	}
	want := "[[path 30 choose > click > type > eat] [path 21 choose > call > speak > eat] [path 1 eat > choose > click > type] [path 1 choose > click > type]" +
		" [ending 51 eat] [ending 1 type] [ending 1 tip]]"
	if got := fmt.Sprint(v.PathTable().Select([]string{"kind", "esds", "names"}).Records()[1:]); got != want {
		t.Errorf("the paths are %s", got)
	}
	rows := pile.WriteUps(s).Frame().Select([]string{"variant", "steps", "repeats", "last_name", "why_odd"}).Records()[1:]
	want = `[[1 4 0 eat ] [2 5 1 eat repeats "speak"] [1 4 0 type "eat" comes before "choose"; ends at "type"] [1 4 0 tip has the rare "tip"; lacks "eat"]]`
	if got := fmt.Sprint(rows[49:]); got != want {
		t.Errorf("the last write-ups are %s", got)
	}
}

func TestShuffledWriteUpsRankLastWhateverTheirLength(t *testing.T) {
	const shuffled = 30
	rng := rand.New(rand.NewPCG(3, 0))
	esds, _ := planted(rng, 300, 3, 0.6, 0.5, 0.5)
	for _, steps := range esds[:shuffled] {
		rng.Shuffle(len(steps), func(a, b int) { steps[a], steps[b] = steps[b], steps[a] })
	}
	rows := pile.WriteUps(scriptOf(esds)).Frame()
	typicality, area := rows.Col("typicality").Float(), 0.0
	for _, odd := range typicality[:shuffled] {
		for _, usual := range typicality[shuffled:] {
			area += numeric.Indicator(odd < usual) / float64(shuffled*(len(esds)-shuffled))
		}
	}
	_, slope := stat.LinearRegression(rows.Col("steps").Float()[shuffled:], typicality[shuffled:], nil, false)
	if area < 0.95 || math.Abs(slope) > 0.01 {
		t.Errorf("the area under the curve is %.3f, and each step adds %.3f", area, slope)
	}
}

func BenchmarkTables(b *testing.B) {
	for _, n := range []int{450, 45_000} {
		esds, _ := planted(rand.New(rand.NewPCG(1, 0)), n, 3, 0.85, 0.5, 0.3, 0.2)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				s := scriptOf(esds)
				b.StartTimer()
				pile.Survey(s.Text.Corpus, true)
				pile.WriteUps(s)
				pile.VariantsOf(s).Table()
				pile.VariantsOf(s).PathTable()
			}
		})
	}
}

func TestAnotherWordingMakesNoVariant(t *testing.T) {
	for other, want := range map[string]int{"door elevator key": 1, "door stairs key": 2} {
		if got := pile.VariantsOf(scriptOf(traces(map[string]int{"door lift key": 20, other: 20}, "door lift key", other))).All; len(got) != want {
			t.Errorf("%q gives %v", other, got)
		}
	}
}

func TestRealPizzaForks(t *testing.T) {
	pizza := datasets.DeScript{Dir: testkit.DataDir(t)}.Scenario("ordering a pizza")
	markers := must(scriptmodel.Fit(t.Context(), pizza, scriptmodel.Default())).Variants().Col("marker_names").Records()
	online := slices.IndexFunc(markers, func(names string) bool {
		return strings.Contains(names, "website") || strings.Contains(names, "online")
	})
	if online < 0 || strings.Contains(markers[online], "call") || !strings.Contains(strings.Join(markers, " "), "call") {
		t.Errorf("the variants are marked by %q", markers)
	}
}
