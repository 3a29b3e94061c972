package ask

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// BenchmarkNoisyReaders replays a large model's recorded answers, with a share of
// them replaced by a guess among the fit's names. It logs the gains in events F1,
// where a reader who is refused gains nothing.
func BenchmarkNoisyReaders(b *testing.B) {
	shares := []float64{0, 0.1, 0.3, 0.5, 0.7, 1}
	for b.Loop() {
		gains, refused := make([][]float64, len(shares)), make([]int, len(shares))
		for _, path := range must(filepath.Glob(filepath.Join(testkit.DataDir(b), "answers", "*", "*.csv"))) {
			task := filepath.Join(testkit.DataDir(b), "bench", filepath.Base(filepath.Dir(path)), filepath.Base(path))
			fit := must(scriptmodel.Fit(b.Context(), corpus.Input{Paths: []string{task}, GoldColumn: "gold"}, scriptmodel.Default()))
			for i, share := range shares {
				asked, err := replay(fit, path, share)
				if err != nil {
					asked, refused[i] = fit, refused[i]+1
				}
				gains[i] = append(gains[i], eventsF1(asked)-eventsF1(fit))
			}
		}
		for i, share := range shares {
			b.Logf("%3.0f%% guesses: %+.3f on average and %+.3f at worst; %d of %d refused", 100*share, stat.Mean(gains[i], nil), slices.Min(gains[i]), refused[i], len(gains[i]))
		}
	}
}

func replay(fit *scriptmodel.Result, recording string, guesses float64) (_ *scriptmodel.Result, err error) {
	unasked, rng := map[string]string{}, rand.New(rand.NewPCG(1, 2))
	for _, row := range must(corpus.Files(recording).Columns("esd", "position", "answer")) {
		unasked[row.Cells[0]+" "+row.Cells[1]] = row.Cells[2]
	}
	for asked := 0; asked < defaultBudget && err == nil; asked += stepsPerRound {
		var questions []scriptmodel.Question
		var names []string
		for _, q := range fit.Questions(stepsPerRound + asked) {
			step, events := fmt.Sprint(q.ESD, " ", q.Position), fitting.ScriptOf(fit).Events
			if name, ok := unasked[step]; ok && len(names) < stepsPerRound {
				if delete(unasked, step); rng.Float64() < guesses {
					name = events[rng.IntN(len(events))].Name
				}
				questions, names = append(questions, q), append(names, name)
			}
		}
		fit, err = learn(fit, "noisy", questions, names)
	}
	return fit, err
}
