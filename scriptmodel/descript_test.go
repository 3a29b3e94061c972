package scriptmodel_test

import (
	"cmp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// meanOnDeScript fits the first ESDs of each development scenario with three
// seeds, and returns the means of the scores.
func meanOnDeScript(t *testing.T, cfg scriptmodel.Config, esds int, score func(*scriptmodel.Result) [2]float64) (means [2]float64) {
	t.Helper()
	if testing.Short() {
		t.Skip("fits real scenarios")
	}
	const seeds = 3
	for _, name := range published.DeScriptDevelopment() {
		c, err := datasets.DeScript{Dir: testkit.DataDir(t)}.Scenario(name).Load()
		if err != nil {
			t.Fatal(err)
		}
		for cfg.Seed = 1; cfg.Seed <= seeds; cfg.Seed++ {
			r, err := scriptmodel.Fit(t.Context(), c.Head(esds), cfg)
			if err != nil {
				t.Fatal(err)
			}
			scores := score(r)
			floats.AddScaled(means[:], 1/float64(seeds*len(published.DeScriptDevelopment())), scores[:])
		}
	}
	return means
}

func TestDeScriptTwentyESDsSuffice(t *testing.T) {
	eventsAndOrder := func(r *scriptmodel.Result) [2]float64 {
		f1 := map[any]any{}
		for _, row := range r.Metrics().Maps() {
			f1[row["task"]] = row["f1"]
		}
		return [2]float64{f1["events"].(float64), f1["ordering"].(float64)}
	}
	ours := meanOnDeScript(t, scriptmodel.Default(), 20, eventsAndOrder)
	thesis := meanOnDeScript(t, scriptmodel.Thesis().Until(1000), 20, eventsAndOrder)
	t.Logf("events and ordering: default %.3f, thesis %.3f", ours, thesis)
	if ours[0] <= thesis[0] || ours[1] <= thesis[1] {
		t.Error("the default does not beat the thesis's model")
	}
}

func TestDeScriptConfidentStepsAreBetter(t *testing.T) {
	halves := meanOnDeScript(t, scriptmodel.Default(), 1000, func(r *scriptmodel.Result) (f1 [2]float64) {
		rows := slices.DeleteFunc(r.Assignments().Maps(), func(row map[string]any) bool { return row["gold"] == "" })
		slices.SortStableFunc(rows, func(a, b map[string]any) int {
			return cmp.Compare(b["confidence"].(float64), a["confidence"].(float64))
		})
		for half, rows := range [][]map[string]any{rows[:len(rows)/2], rows[len(rows)/2:]} {
			var gold []string
			var events []int
			for i, row := range rows {
				gold, events = append(gold, row["gold"].(string)), append(events, cmp.Or(row["event"].(int), -1-i))
			}
			f1[half] = metrics.BCubedLabels(gold, events).F1
		}
		return f1
	})
	t.Logf("B-cubed of the more and the less confident half: %.3f", halves)
	if halves[0] < halves[1]+0.08 {
		t.Error("the more confident half does not score 0.08 higher")
	}
}
