package sweep_test

import (
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// BenchmarkTheScoreRanksSettings reports, as means over tasks, the score's rank
// correlation with events F1 and the F1 that its top setting loses to the best.
// It also reports how often a fit is called clearly unlike one of another seed.
func BenchmarkTheScoreRanksSettings(b *testing.B) {
	var paths []string
	for _, suite := range []string{"lists", "service"} {
		found, _ := filepath.Glob(filepath.Join(testkit.DataDir(b), "bench", suite, "*.csv"))
		if paths = append(paths, found...); len(found) == 0 {
			b.Skip("needs the suite", suite)
		}
	}
	for b.Loop() {
		var correlations, losses, alarms []float64
		for _, path := range paths {
			task := corpus.Input{Paths: []string{path}, GoldColumn: "gold"}
			gamma := scriptmodel.Default().Gamma
			fits, err := sweep.Run(b.Context(), sweep.Plan{
				Scenarios: map[string]corpus.Source{"task": task},
				Axes:      []sweep.Axis{sweep.Values("gamma", gamma/10, gamma, gamma*10), sweep.Values("event-types", 10, 20, 40), sweep.Values("no-gmm", false, true)},
			}, sweep.Options{})
			if err != nil {
				b.Fatal(err)
			}
			score, f1 := fits.Col("label_free_score").Float(), fits.Col("events_f1").Float()
			correlation, loss := stat.Correlation(ranks(score), ranks(f1), nil), floats.Max(f1)-f1[floats.MaxIdx(score)]
			correlations, losses, alarms = append(correlations, correlation), append(losses, loss), append(alarms, falseAlarms(b, task))
		}
		b.Logf("by task: correlations %.2f, losses %.3f", correlations, losses)
		b.ReportMetric(stat.Mean(correlations, nil), "rank-correlation")
		b.ReportMetric(stat.Mean(losses, nil), "F1-lost")
		b.ReportMetric(stat.Mean(alarms, nil), "false-alarms")
	}
}

// falseAlarms is the share of pairs of seeds whose default fits differ clearly.
func falseAlarms(b *testing.B, task corpus.Source) (share float64) {
	const seeds = 4
	var earlier []sweep.Score
	for cfg := scriptmodel.Default(); len(earlier) < seeds; cfg.Seed++ {
		fit, err := scriptmodel.Fit(b.Context(), task, cfg)
		if err != nil {
			b.Fatal(err)
		}
		score := sweep.ScoreOf(fit)
		for _, other := range earlier {
			if score.Compare(other).Clear() {
				share += 2.0 / (seeds * (seeds - 1))
			}
		}
		earlier = append(earlier, score)
	}
	return share
}

// ranks gives equal values the mean of their ranks.
func ranks(values []float64) []float64 {
	ranked := make([]float64, len(values))
	for i, value := range values {
		below := floats.Count(func(x float64) bool { return x < value }, values)
		upTo := floats.Count(func(x float64) bool { return x <= value }, values)
		ranked[i] = float64(below+upTo) / 2
	}
	return ranked
}
