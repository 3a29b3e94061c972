package roles_test

import (
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

func ewt(t *testing.T, parts ...string) *treebank.Treebank {
	t.Helper()
	if testing.Short() {
		t.Skip("reads a whole treebank")
	}
	return must(datasets.PropBank{Dir: testkit.DataDir(t)}.Parts(parts...).Load())
}

func TestScoresOnEWTDev(t *testing.T) {
	dev, cfg := ewt(t, "dev"), roles.Default()
	for model, bounds := range map[roles.Model][2]float64{roles.Coupled: {0.885, 1}, roles.Factored: {0.855, 1}, roles.SyntF: {0.8225, 0.8235}} {
		cfg.Model = model
		if f1 := first(fit(dev, cfg).Metrics(), "f1"); f1 < bounds[0] || f1 > bounds[1] {
			t.Errorf("%s has the F1 %.4f, want it within %v", model, f1, bounds)
		}
	}
}

func TestLearningEarnsItsPlaceOnEWT(t *testing.T) {
	bank, cfg := ewt(t, "train", "dev"), roles.Default()
	margins := fit(bank, cfg).Margins()
	for i, baseline := range column(margins, "baseline") {
		if least := map[string]float64{"unmerged": 0, "rules": 0.01, "syntf": 0.06}[baseline]; margins.Col("margin_low").Float()[i] <= least {
			t.Errorf("the lead over %s may be under %v:\n%v", baseline, least, margins)
		}
	}

	cfg.FindArguments = true
	if m := fit(bank, cfg).Metrics(); !(first(m, "found_precision") >= 0.9 && first(m, "found_recall") >= 0.9) {
		t.Errorf("found arguments have the precision %v and the recall %v", first(m, "found_precision"), first(m, "found_recall"))
	}

	pairs := fit(bank, roles.Tuned()).Pairs(3)
	if !slices.ContainsFunc(pairs.Records(), func(row []string) bool { return row[0] == "ACT:R:obj" && row[1] == "PASS:L:nsubj:pass" }) {
		t.Errorf("the passive is not among the top pairs:\n%v", pairs)
	}
}
