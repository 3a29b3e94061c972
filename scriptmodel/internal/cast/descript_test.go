package cast_test

import (
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// The weights were fitted to these scenarios, so this is a guard and no evidence of quality.
func TestTypesBeatEqualHeads(t *testing.T) {
	if testing.Short() {
		t.Skip("fits ten models")
	}
	source, scenarios := datasets.DeScript{Dir: testkit.DataDir(t)}, published.DeScriptDevelopment()
	for esds, floor := range map[int]float64{1000: 0.935, 15: 0.92} {
		var byType, byHead float64
		for _, scenario := range scenarios {
			c, err := source.Scenario(scenario).Load()
			if err != nil {
				t.Fatal(err)
			}
			if c.GoldNouns == nil {
				t.Skipf("the data folder has no participant labels for %q", scenario)
			}
			r, err := scriptmodel.Fit(t.Context(), c.Head(esds).WithoutGold(), scriptmodel.Default())
			if err != nil {
				t.Fatal(err)
			}
			var gold, heads []string
			var types []int
			for _, row := range r.Participants().Maps() {
				if head := row["head"].(string); c.GoldNouns[head] != "" {
					gold, heads, types = append(gold, c.GoldNouns[head]), append(heads, head), append(types, row["participant"].(int))
				}
			}
			byType += metrics.BCubedLabels(gold, types).F1 / float64(len(scenarios))
			byHead += metrics.BCubedLabels(gold, heads).F1 / float64(len(scenarios))
		}
		if t.Logf("at most %d ESDs: F1 is %.3f, and %.3f by equal heads", esds, byType, byHead); byType < floor || byType < byHead+0.02 {
			t.Errorf("want at least %.3f, and 0.02 above equal heads", floor)
		}
	}
}
