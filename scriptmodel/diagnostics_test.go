package scriptmodel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

func TestDiagnosticsLeaveOutTheBurnInAndKeepKindsApart(t *testing.T) {
	cfg := with(briefPreset("default"), "chains=8 markov-share=0.75")
	r := fit(t, someCoffee(), cfg)
	kinds := r.Trace().Col("kind").Records()
	for _, row := range r.Diagnostics().Maps() {
		var draws [][]float64
		for c, chain := range slices.Collect(slices.Chunk(r.Trace().Col(row["quantity"].(string)).Float(), cfg.Iterations)) {
			if kinds[c*cfg.Iterations] == row["kind"] {
				draws = append(draws, chain[cfg.BurnIn:])
			}
		}
		if row["rhat"] != mcmc.RHat(draws) || row["ess_bulk"] != mcmc.BulkESS(draws) {
			t.Errorf("%v, want an R-hat of %v and an ESS of %v", row, mcmc.RHat(draws), mcmc.BulkESS(draws))
		}
	}
	if got := cellsOf(r.Diagnostics(), "quantity"); got != "log_joint | events | mean_rho | inversions | log_joint | events" {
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
