package sweep

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

var refit = flag.Bool("refit", false, "fit weights.json to the labelled tasks in SCRIPTMODEL_DATA")

// A trainingTask has the mean features and the events F1 of many labellings, each
// less its mean over them. The first are fits with different settings. The others
// are damaged on purpose, since the score must hold for poor fits too.
type trainingTask struct {
	features [][]float64
	f1       []float64
	fits     int
}

// TestRefitTheScore regresses F1 on the features, within tasks, and writes the
// weights. It logs how well each task's fits are ranked by weights that were fitted
// to the other tasks.
func TestRefitTheScore(t *testing.T) {
	if !*refit {
		t.Skip("takes minutes: pass -refit")
	}
	var tasks []trainingTask
	for _, pattern := range []string{"lists/*.csv", "few-lists/*-1.csv", "service/*.csv", "troubleshooting/*.csv"} {
		paths, _ := filepath.Glob(filepath.Join(testkit.DataDir(t), "bench", pattern))
		for _, path := range paths {
			tasks = append(tasks, fitManySettings(t, path))
		}
	}
	var correlations, losses, spreads []float64
	for i, task := range tasks {
		weights, scores := regress(t, slices.Concat(tasks[:i], tasks[i+1:])), []float64{}
		task.f1 = task.f1[:task.fits]
		for _, features := range task.features[:task.fits] {
			scores = append(scores, floats.Dot(weights, features))
		}
		if floats.Max(task.f1) > floats.Min(task.f1) {
			correlations = append(correlations, stat.Correlation(ranks(scores), ranks(task.f1), nil))
		}
		losses, spreads = append(losses, floats.Max(task.f1)-task.f1[floats.MaxIdx(scores)]), append(spreads, floats.Max(task.f1)-stat.Mean(task.f1, nil))
	}
	t.Logf("on %d tasks left out in turn: rank correlation %.2f; the top setting is %.3f below the best, and a random one %.3f",
		len(tasks), stat.Mean(correlations, nil), stat.Mean(losses, nil), stat.Mean(spreads, nil))
	w := regress(t, tasks)
	data, err := json.MarshalIndent(features{w[0], w[1], w[2], w[3]}, "", " ")
	check(t, err)
	check(t, os.WriteFile("weights.json", append(data, '\n'), 0o666))
}

func fitManySettings(t *testing.T, path string) (task trainingTask) {
	s, err := loadScenario("task", corpus.Input{Paths: []string{path}, GoldColumn: "gold"}, 0)
	check(t, err)
	gamma := scriptmodel.Default().Gamma
	points, err := Plan{
		Scenarios: map[string]corpus.Source{"task": s.text},
		Axes:      []Axis{Values("gamma", gamma/10, gamma, gamma*10), Values("event-types", 10, 20, 40)},
	}.withDefaults().points()
	check(t, err)
	add := func(fitted *script.Script, events []int) {
		mean, labelled := features{}.vector(), &script.Script{Text: fitted.Text, Assigned: events}
		for _, f := range judge(fitted.Text, events) {
			floats.AddScaled(mean, 1/float64(len(events)), f.vector())
		}
		task.features, task.f1 = append(task.features, mean), append(task.f1, scoring.Events(scoring.StepsOf(labelled)).F1)
	}
	var fitted *script.Script
	for _, point := range points {
		fit, err := scriptmodel.Fit(t.Context(), s.text, point.config)
		check(t, err)
		fitted = fitting.ScriptOf(fit)
		add(fitted, fitted.Assigned)
	}
	task.fits = len(points)
	rng, n := rand.New(rand.NewPCG(1, 2)), len(fitted.Events)
	for _, damage := range []func(event int) int{
		func(e int) int { return e + n*rng.IntN(2) },                        // each is split
		func(e int) int { return (e + 1) / 2 },                              // neighbours are merged
		func(e int) int { return []int{e, 1 + rng.IntN(n)}[rng.IntN(5)/4] }, // a fifth are wrong
	} {
		events := slices.Clone(fitted.Assigned)
		for i, e := range events {
			events[i] = damage(e)
		}
		add(fitted, events)
	}
	centre := features{}.vector()
	for _, mean := range task.features {
		floats.AddScaled(centre, 1/float64(len(task.f1)), mean)
	}
	for _, mean := range task.features {
		floats.Sub(mean, centre)
	}
	floats.AddConst(-stat.Mean(task.f1, nil), task.f1)
	return task
}

func regress(t *testing.T, tasks []trainingTask) []float64 {
	var x, y []float64
	for _, task := range tasks {
		x, y = append(x, slices.Concat(task.features...)...), append(y, task.f1...)
	}
	if len(y) == 0 {
		t.Fatal("there are too few labelled tasks")
	}
	var weights mat.VecDense
	check(t, weights.SolveVec(mat.NewDense(len(y), len(x)/len(y), x), mat.NewVecDense(len(y), y)))
	return weights.RawVector().Data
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
