package scriptmodel_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func byBaseline(t *testing.T, baseline func(corpus.Source) (*scriptmodel.Result, error), src corpus.Source) *scriptmodel.Result {
	t.Helper()
	r, err := baseline(src)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCompareTellsABetterSystemFromAnEqualOne(t *testing.T) {
	aligned, blind := byBaseline(t, baselines.R10, datasets.Coffee), byBaseline(t, baselines.Position, datasets.Coffee)
	better, err := scriptmodel.Compare(aligned, blind)
	if err != nil {
		t.Fatal(err)
	}
	lead := aligned.Metrics().Col("f1").Float()[0] - blind.Metrics().Col("f1").Float()[0]
	if events := better.Maps()[0]; events["difference"] != lead || !(events["difference_low"].(float64) > 0) || !(events["p"].(float64) < 0.01) {
		t.Errorf("got %v, want a clear lead of %v", events, lead)
	}
	same, _ := scriptmodel.Compare(aligned, aligned)
	if p := same.Col("p"); p.Len() != 4 || p.Min() != 1 {
		t.Errorf("a result against itself has p = %v", p)
	}
	if mixed, _ := scriptmodel.CompareRuns([]*scriptmodel.Result{aligned, blind}, []*scriptmodel.Result{blind}); !(mixed.Col("p").Float()[0] > 0.05) {
		t.Errorf("a lead that one run of two has is taken for certain:\n%v", mixed)
	}
	if _, err := scriptmodel.CompareRuns(nil, []*scriptmodel.Result{blind}); err == nil {
		t.Error("no runs were compared")
	}
	if _, err := scriptmodel.Compare(aligned, byBaseline(t, baselines.Position, datasets.Shower)); err == nil || !strings.Contains(err.Error(), "same gold labels") {
		t.Errorf("two corpora gave %v", err)
	}
}

func TestErrorAnalysisAddsUp(t *testing.T) {
	r := byBaseline(t, baselines.SameVerb, datasets.Coffee)
	events, scores, mistakes := r.Metrics().Maps()[0], r.GoldScores(), r.Mistakes()
	if low, f1, high := events["f1_low"].(float64), events["f1"].(float64), events["f1_high"].(float64); !(low < f1 && f1 < high) {
		t.Errorf("the interval of %v is %v to %v", f1, low, high)
	}
	if steps := float64(events["items"].(int)); r.Confusion().Col("steps").Sum() != steps || scores.Col("steps").Sum() != steps {
		t.Errorf("the tables do not count all %v labelled steps", steps)
	}
	if wrong := scores.Col("wrong").Sum(); wrong == 0 || wrong != float64(mistakes.Nrow()) {
		t.Errorf("%v steps are wrong, and %d are listed", wrong, mistakes.Nrow())
	}
	for _, row := range mistakes.Maps() {
		if merged := row["fault"] == "merged"; merged != (row["confused_with"] != "") || row["confused_with"] == row["gold"] {
			t.Errorf("got %v", row)
		}
	}
}

func TestATaskWithNothingToFindHasNoScore(t *testing.T) {
	c := writeUps("boil; drink", "boil; drink")
	c.ESDs[0].Steps[0].Gold, c.ESDs[0].Steps[1].Gold = "boil", "drink"
	wantSame(t, "the tasks", strings.Join(byBaseline(t, baselines.Position, c).Metrics().Col("task").Records(), " "), "events")
}
