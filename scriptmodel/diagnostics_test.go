package scriptmodel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/mcmc"
)

func TestEachWeaknessGetsItsOwnVerdict(t *testing.T) {
	cfg := briefPreset("default")
	plain := writeUps(slices.Repeat([]string{"boil water; add sugar; drink tea"}, 20)...)
	// Words drawn at random give the chains nothing to agree on.
	rng := rand.New(rand.NewPCG(1, 0))
	word := func() string { return fmt.Sprint("λ", rng.IntN(30)) }
	var noise []string
	for range 40 {
		noise = append(noise, word()+" "+word()+"; "+word()+" "+word())
	}
	verdicts := map[string]*scriptmodel.Result{
		"Unchecked: this result was not sampled": teaScript(),
		"Unchecked: too few draws, 2 after":      fit(t, plain, with(cfg, "chains=1 iterations=10")),
		"Unchecked: one chain":                   fit(t, plain, with(cfg, "chains=1")),
		"Unchecked: one write-up":                fit(t, writeUps("boil water; add sugar; drink tea"), cfg),
		"Unchecked: the draws are constant":      fit(t, writeUps("wait"), with(cfg, "event-types=1")),
		"Unstable":                               fit(t, writeUps(noise...), with(briefPreset("thesis"), "no-covar=true no-gmm=true")),
		"Stable":                                 fit(t, plain, with(cfg, "chains=4 iterations=60 burn-in=30")),
	}
	for want, r := range verdicts {
		for start := range verdicts {
			if strings.Contains(r.Verdict(), start) != (start == want) {
				t.Errorf("got %q, want %q alone", r.Verdict(), want)
			}
		}
	}
}

func TestDiagnosticsLeaveOutTheBurnIn(t *testing.T) {
	cfg := briefPreset("default")
	r := fit(t, someCoffee(), cfg)
	for _, row := range r.Diagnostics().Maps() {
		var draws [][]float64
		for chain := range slices.Chunk(r.Trace().Col(row["quantity"].(string)).Float(), cfg.Iterations) {
			draws = append(draws, chain[cfg.BurnIn:])
		}
		if row["rhat"] != mcmc.RHat(draws) || row["ess_bulk"] != mcmc.BulkESS(draws) {
			t.Errorf("%v, want an R-hat of %v and an ESS of %v", row, mcmc.RHat(draws), mcmc.BulkESS(draws))
		}
	}
	if got := cellsOf(r.Diagnostics(), "quantity"); !strings.HasPrefix(got, "log_joint | events | mean_rho | inversions") {
		t.Errorf("the quantities are %s", got)
	}
}

func TestAResultSaysWhenTheBurnInIsNotOver(t *testing.T) {
	cfg := briefPreset("default")
	for _, sweeps := range []int{0, cfg.BurnIn, cfg.BurnIn + 1} {
		notes := fit(t, steeredTea(), cfg.Until(sweeps)).Notes()
		if strings.Contains(fmt.Sprint(notes), "burn-in") != (sweeps <= cfg.BurnIn) {
			t.Errorf("after %d sweeps the notes are %q", sweeps, notes)
		}
	}
}

func TestALongTraceIsThinnedEvenly(t *testing.T) {
	r := fit(t, writeUps("boil; drink"), with(scriptmodel.Default(), "chains=1 event-types=2 iterations=5000"))
	sweeps := table.Ints(r.Trace(), "sweep")
	if len(sweeps) != 1250 || sweeps[0] != 4 || sweeps[624] != 2500 || sweeps[1249] != 5000 {
		t.Errorf("the trace has %d sweeps, from %d to %d", len(sweeps), sweeps[0], sweeps[len(sweeps)-1])
	}
}
