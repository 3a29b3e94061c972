package script_test

import (
	"cmp"
	"context"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/realdata"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A fold is a fit of a scenario without some of its labelled ESDs.
type fold struct {
	fit, whole *scriptmodel.Result
	unseen     *corpus.Corpus
}

func TestUnseenESDs(t *testing.T) {
	var folds, unlabelled [][]fold
	for _, name := range realdata.Development() {
		c := scenario(t, name)
		whole := fit(c)
		folds, unlabelled = append(folds, split(c, whole, 2)), append(unlabelled, split(c, whole, 1))
	}
	t.Run("label", func(t *testing.T) {
		means := report(t, unlabelled, scoreLabels, "unseen", "whole", "per word")
		if means[0] < means[1]-0.05 {
			t.Error("B-cubed is more than 0.05 below that of a fit on everything")
		}
	})
	t.Run("missing", func(t *testing.T) {
		means := report(t, folds, scoreMissing, "script", "frequent", "bigram")
		if means[0] <= max(means[1], means[2]) {
			t.Error("a baseline recovers as many removed events")
		}
	})
	t.Run("missing by gold", func(t *testing.T) {
		means := report(t, folds, scoreMissingByGold, "script", "frequent", "bigram")
		if means[0] <= max(means[1], means[2]) {
			t.Error("a baseline recovers as many removed events")
		}
	})
	t.Run("reorder", func(t *testing.T) {
		means := report(t, folds, scoreReorder, "script", "verbs")
		if means[0] <= means[1] {
			t.Error("the verbs' mean positions order steps as well")
		}
	})
	t.Run("next", func(t *testing.T) {
		means := report(t, folds, scoreNext, "script", "bigram")
		if means[0] <= means[1] {
			t.Error("the bigram model foresees as many events")
		}
	})
	t.Run("unusual", func(t *testing.T) {
		means := report(t, folds, scoreUnusual(folds), "foreign", "moved", "untouched")
		if min(means[0], means[1]) < 0.5 || means[2] > 0.1 {
			t.Error("under half of the planted steps are reported, or over a tenth of the others")
		}
	})
}

// report logs each scenario's scores, which are the means of its folds', and returns their means.
func report(t *testing.T, scenarios [][]fold, score func(fold) []float64, names ...string) []float64 {
	t.Helper()
	t.Logf("%-26s %9s", "", names)
	var rows [][]float64
	for i, folds := range scenarios {
		var scores [][]float64
		for _, f := range folds {
			scores = append(scores, score(f))
		}
		rows = append(rows, columnMeans(scores))
		t.Logf("%-26s %9.3f", realdata.Development()[i], rows[i])
	}
	t.Logf("%-26s %9.3f", "mean", columnMeans(rows))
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
	return must(datasets.DeScript{Dir: realdata.Dir(t)}.Scenario(name).Load())
}

func fit(c *corpus.Corpus) *scriptmodel.Result {
	return must(scriptmodel.Fit(context.Background(), c, scriptmodel.Default()))
}

// split deals the labelled ESDs into n folds.
func split(c *corpus.Corpus, whole *scriptmodel.Result, n int) []fold {
	folds := make([]fold, n)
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
		folds[k] = fold{fit(seen), whole, unseen}
	}
	return folds
}

func scoreLabels(f fold) []float64 {
	labelled := must(f.fit.Label(f.unseen))
	unseen := func(esd string, _ int) bool {
		return slices.ContainsFunc(f.unseen.ESDs, func(e corpus.ESD) bool { return e.ID == esd })
	}
	return []float64{bCubed(labelled.Assignments(), unseen), bCubed(f.whole.Assignments(), unseen), labelled.PerWord()}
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
