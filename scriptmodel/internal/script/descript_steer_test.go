package script_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

type place struct {
	esd      string
	position int
}

// withExamples names each gold event by up to n of its steps, drawn at random.
func withExamples(c *corpus.Corpus, n int, seed uint64) (*corpus.Corpus, map[place]bool) {
	c = c.Clone()
	var steps []*corpus.Step
	var places []place
	for _, esd := range c.ESDs {
		for j := range esd.Steps {
			steps, places = append(steps, &esd.Steps[j]), append(places, place{esd.ID, j + 1})
		}
	}
	examples, given := map[place]bool{}, map[string]int{}
	for _, i := range rand.New(rand.NewPCG(seed, 3)).Perm(len(steps)) {
		if step := steps[i]; step.Gold != "" && given[step.Gold] < n {
			given[step.Gold]++
			step.Seed, examples[places[i]] = step.Gold, true
		}
	}
	return c, examples
}

func TestThreeExamplesOfEachEvent(t *testing.T) {
	t.Logf("%-26s %9s", "", []string{"steered", "unsteered"})
	var rows [][]float64
	for i, name := range published.DeScriptDevelopment() {
		c := scenario(t, name)
		var choices [][]float64
		for seed := range *seeds {
			unsteered := fit(c, seed+1).Assignments()
			steered, examples := withExamples(c, 3, seed+1)
			others := func(esd string, position int) bool { return !examples[place{esd, position}] }
			choices = append(choices, []float64{bCubed(fit(steered, seed+1).Assignments(), others), bCubed(unsteered, others)})
		}
		rows = append(rows, columnMeans(choices))
		t.Logf("%-26s %9.3f", name, rows[i])
	}
	means := columnMeans(rows)
	t.Logf("%-26s %9.3f", "mean", means)
	if means[0] < means[1]+0.01 {
		t.Error("the examples do not raise B-cubed on the other steps by 0.01")
	}
}

// BenchmarkLabelAgainstFit reports the time to label an unseen ESD as a
// percentage of the time to fit its scenario. The first ESD that a result labels
// also pays for reading the fitted corpus's vocabulary and counts.
func BenchmarkLabelAgainstFit(b *testing.B) {
	const unseen = 20
	for _, name := range published.DeScriptDevelopment() {
		b.Run(name, func(b *testing.B) {
			c, path := scenario(b, name), filepath.Join(b.TempDir(), "model")
			var fitting, first, later time.Duration
			for b.Loop() {
				begun := time.Now()
				r := fit(&corpus.Corpus{ESDs: c.ESDs[unseen+1:]}, 1)
				fitting += time.Since(begun)
				if err := r.Save(path); err != nil {
					b.Fatal(err)
				}
				r = must(scriptmodel.Load(path))
				for d, esd := range c.ESDs[:unseen+1] {
					begun = time.Now()
					label(r, esd.Steps)
					if d == 0 {
						first += time.Since(begun)
					} else {
						later += time.Since(begun)
					}
				}
			}
			b.ReportMetric(100*later.Seconds()/unseen/fitting.Seconds(), "%fit/ESD")
			b.ReportMetric(100*first.Seconds()/fitting.Seconds(), "%fit/first")
		})
	}
}
