package script_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

var seeds = flag.Uint64("seeds", 2, "the number of seeds that each claim must hold for")

// A fold is a fit of a scenario without some of its labelled ESDs.
type fold struct {
	fit, whole *scriptmodel.Result
	unseen     *corpus.Corpus
}

func TestUnseenESDs(t *testing.T) {
	for seed := uint64(1); seed <= *seeds; seed++ {
		var folds [][]fold
		for _, name := range published.DeScriptDevelopment() {
			folds = append(folds, split(scenario(t, name), seed))
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { checkAnswers(t, folds) })
	}
}

func checkAnswers(t *testing.T, folds [][]fold) {
	if means := report(t, "label", folds, scoreLabels, "unseen", "whole"); means[0] < means[1]-0.05 {
		t.Error("B-cubed is more than 0.05 below that of a fit on everything")
	}
	if means := report(t, "confidence", folds, scoreConfidence, "honest"); means[0] < 0.88 {
		t.Error("confidence is over 0.12 from how often a step is right")
	}
	if means := report(t, "missing", folds, scoreMissing, "script", "frequent", "bigram"); means[0] < max(means[1], means[2])+0.02 {
		t.Error("a baseline recovers nearly as many removed events")
	}
	if means := report(t, "missing by gold", folds, scoreMissingByGold, "script", "frequent", "bigram"); means[0] <= max(means[1], means[2]) {
		t.Error("a baseline recovers as many removed events")
	}
	if means := report(t, "nothing missing", folds, scoreWhole, "whole", "shortened"); means[0] < means[1]+0.1 {
		t.Error("shortened ESDs are taken for whole nearly as often as whole ones")
	}
	if means := report(t, "reorder", folds, scoreReorder, "script", "verbs"); means[0] <= means[1] {
		t.Error("the verbs' mean positions order steps as well")
	}
	if means := report(t, "next", folds, scoreNext, "script", "bigram"); means[0] <= means[1] {
		t.Error("the bigram model foresees as many events")
	}
	if means := report(t, "unusual", folds, scoreUnusual(folds), "foreign", "moved", "untouched"); means[0] < 0.65 || means[1] < 0.85 || means[2] >= 0.05 {
		t.Error("want 65% of the foreign steps reported, 85% of the moved ones, and under 5% of the others")
	}
}

func TestTheCoffeeModelHasNoEventForAShower(t *testing.T) {
	shower := scenario(t, "taking a shower")
	for seed := uint64(1); seed <= *seeds; seed++ {
		r := fit(must(datasets.Coffee.Load()), seed)
		for _, src := range []corpus.Source{shower, datasets.Shower} {
			events := table.Ints(must(r.Label(src)).Assignments(), "event")
			steps := len(events)
			none := steps - len(slices.DeleteFunc(events, func(e int) bool { return e == 0 }))
			if t.Logf("seed %d: %d of %d steps have no event", seed, none, steps); 5*none < 4*steps {
				t.Error("that is under 80%")
			}
		}
	}
}

// report logs and returns the mean scores of the scenarios' folds.
func report(t *testing.T, task string, scenarios [][]fold, score func(fold) []float64, names ...string) []float64 {
	t.Helper()
	var rows [][]float64
	for _, f := range slices.Concat(scenarios...) {
		rows = append(rows, score(f))
	}
	t.Logf("%-16s %s %.3f", task, names, columnMeans(rows))
	return columnMeans(rows)
}

func columnMeans(rows [][]float64) []float64 {
	means := make([]float64, len(rows[0]))
	for k := range means {
		var column []float64
		for _, row := range rows {
			column = append(column, row[k])
		}
		means[k] = stat.Mean(column, nil)
	}
	return means
}

func scenario(t testing.TB, name string) *corpus.Corpus {
	t.Helper()
	if testing.Short() {
		t.Skip("fits real scenarios")
	}
	return must(datasets.DeScript{Dir: testkit.DataDir(t)}.Scenario(name).Load())
}

func fit(c *corpus.Corpus, seed uint64) *scriptmodel.Result {
	cfg := scriptmodel.Default()
	cfg.Seed = seed
	return must(scriptmodel.Fit(context.Background(), c, cfg))
}

// split deals the labelled ESDs into two folds.
func split(c *corpus.Corpus, seed uint64) []fold {
	folds, whole := make([]fold, 2), fit(c, seed)
	for k := range folds {
		seen, unseen, labelled := &corpus.Corpus{}, &corpus.Corpus{}, 0
		for _, esd := range c.ESDs {
			to := seen
			if slices.ContainsFunc(esd.Steps, func(s corpus.Step) bool { return s.Gold != "" }) {
				if labelled++; labelled%len(folds) == k {
					to = unseen
				}
			}
			to.ESDs = append(to.ESDs, esd)
		}
		folds[k] = fold{fit(seen, seed), whole, unseen}
	}
	return folds
}

func scoreLabels(f fold) []float64 {
	labelled := must(f.fit.Label(f.unseen))
	unseen := func(esd string, _ int) bool {
		return slices.ContainsFunc(f.unseen.ESDs, func(e corpus.ESD) bool { return e.ID == esd })
	}
	return []float64{bCubed(labelled.Assignments(), unseen), bCubed(f.whole.Assignments(), unseen)}
}

// scoreConfidence is 1 less the mean gap, over ten bins, between confidence and how
// often a step has the gold label that is commonest among its event's fitted steps.
func scoreConfidence(f fold) []float64 {
	rows, meaning := must(f.fit.Label(f.unseen)).Assignments(), count(f.fit).gold
	gold, confidence := rows.Col("gold").Records(), rows.Col("confidence").Float()
	gaps, placed := make([]float64, 11), 0.0
	for i, e := range table.Ints(rows, "event") {
		if bin := int(10 * confidence[i]); e > 0 && gold[i] != "" && meaning[e] != "" {
			if placed, gaps[bin] = placed+1, gaps[bin]+confidence[i]; gold[i] == meaning[e] {
				gaps[bin]--
			}
		}
	}
	return []float64{1 - floats.Norm(gaps, 1)/placed}
}

// bCubed scores the chosen steps that have gold labels. A step without an event stands alone.
func bCubed(assignments dataframe.DataFrame, chosen func(esd string, position int) bool) float64 {
	var gold []string
	var events []int
	esds, labels, positions := assignments.Col("esd").Records(), assignments.Col("gold").Records(), table.Ints(assignments, "position")
	for i, e := range table.Ints(assignments, "event") {
		if labels[i] != "" && chosen(esds[i], positions[i]) {
			gold, events = append(gold, labels[i]), append(events, cmp.Or(e, -1-i))
		}
	}
	return metrics.BCubedLabels(gold, events).F1
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
