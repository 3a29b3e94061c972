package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

func TestKnownWeightsAreRecovered(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(1, 1)), []float64{-1, 2}
	var choices []choice
	for range 20_000 {
		x := rng.NormFloat64()
		choices = append(choices, yesOrNo([]float64{1, x}, rng.Float64() < numeric.Logistic(want[0]+want[1]*x), 1))
	}
	got, err := fitChoices(choices)
	if err != nil {
		t.Fatal(err)
	}
	for k := range want {
		testkit.Near(t, "a weight", got[k], want[k], 0.1)
	}
}

// writeTask writes the first write-ups of a bundled example as a labelled task.
func writeTask(t *testing.T, dir, name string, src corpus.Source) {
	t.Helper()
	c, err := src.Load()
	if err != nil {
		t.Fatal(err)
	}
	rows := "esd,text,gold\n"
	for _, esd := range c.Head(16).ESDs {
		for _, step := range esd.Steps {
			rows += fmt.Sprintf("%s,%q,%s\n", esd.ID, strings.ReplaceAll(step.Text, `"`, ""), step.Gold)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, name+".csv"), []byte(rows), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTrainingWritesTheShippedFeatures(t *testing.T) {
	o := options{tasks: t.TempDir(), out: filepath.Join(t.TempDir(), "weights.json"), leaveOut: true}
	suite := filepath.Join(o.tasks, "examples")
	if err := os.Mkdir(suite, 0o777); err != nil {
		t.Fatal(err)
	}
	writeTask(t, suite, "coffee", datasets.Coffee)
	writeTask(t, suite, "shower", datasets.Shower)
	var report strings.Builder
	if err := run(o, &report); err != nil || !strings.Contains(report.String(), "examples") {
		t.Fatal(err, report.String())
	}
	var fitted map[string]map[string]float64
	if data, err := os.ReadFile(o.out); err != nil || json.Unmarshal(data, &fitted) != nil || len(fitted) < 5 {
		t.Fatalf("the weights are %s (%v)", data, err)
	}
	for regression, values := range fitted {
		if got, shipped := slices.Sorted(maps.Keys(values)), slices.Sorted(maps.Keys(weights.Shipped().Values[regression])); !slices.Equal(got, shipped) {
			t.Errorf("%q has the features %q, but the shipped weights are for %q: run make train", regression, got, shipped)
		}
	}
}

// The shipped encoder has seen most of these tasks, so the scores are no evidence of
// quality. They fall if the chains or the features change and the weights do not.
func TestTheShippedWeightsKeepTheirScores(t *testing.T) {
	if testing.Short() {
		t.Skip("fits every labelled task")
	}
	tasks, err := readSuites(filepath.Join(testkit.DataDir(t), "bench"), "")
	if err != nil {
		t.Fatal(err)
	}
	scores, err := scoreAll(tasks, weights.Shipped().Values)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(summarize(scores))
	means := meansBySuite(scores)
	for suite, want := range map[string][2]float64{
		"calls": {0.672, 0.896}, "desks": {0.963, 0.971}, "few-lists": {0.853, 0.926}, "few-stories": {0.595, 0.900}, "languages": {0.784, 0.909},
		"lists": {0.859, 0.951}, "recipes": {0.604, 0.910}, "service": {0.926, 0.967}, "stories": {0.660, 0.945}, "troubleshooting": {0.981, 0.972},
		wordsOnlySuite: {0.725, 0.918},
	} {
		got := means[suite]
		if got[eventsF1] < want[0]-0.02 || got[honest] < want[1]-0.03 {
			t.Errorf("%s: events are %.3f and honest is %.3f, down from %.3f: run make train", suite, got[eventsF1], got[honest], want)
		}
		if got[agreement] < 0.97 || math.Abs(got[confidenceGap]) > 0.05 {
			t.Errorf("%s: labelling the fit's own steps agrees on %.3f of them, with a gap of %.3f in confidence", suite, got[agreement], got[confidenceGap])
		}
	}
}
