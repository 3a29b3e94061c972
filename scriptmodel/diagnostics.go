package scriptmodel

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/mcmc"
)

const (
	// stableScript is the least agreement of a stable script's two halves.
	stableScript = 0.8
	// mixedRHat is the highest R-hat of chains that explore one mode.
	mixedRHat = 1.05
	// enoughDraws is the fewest sweeps after the burn-in that diagnostics trust.
	enoughDraws = 20
)

// Trace returns quantities that do not depend on how types are numbered:
// chain, sweep, log_joint, events, mean_rho, inversions. Events counts the types
// in use, mean_rho is their mean dispersion, and inversions is an ESD's mean
// total. A long trace is thinned to at most 2,048 sweeps.
func (r *Result) Trace() dataframe.DataFrame {
	rows := table.New(table.Int("chain"), table.Int("sweep"), table.Float("log_joint"), table.Int("events"), table.Float("mean_rho"), table.Float("inversions"))
	for c, chain := range r.chains {
		for _, p := range chain.Trace {
			rows.Add(c+1, p.Sweep, p.LogJoint, p.Events, p.MeanRho, p.Inversions)
		}
	}
	return rows.Frame()
}

// Diagnostics returns the rank-normalized R-hat and the bulk and tail effective
// sample sizes of the trace after the burn-in (Vehtari et al. 2021):
// quantity, rhat, ess_bulk, ess_tail. A value is missing where the draws are
// constant or too few.
func (r *Result) Diagnostics() dataframe.DataFrame {
	rows := table.New(table.Text("quantity"), table.Float("rhat"), table.Float("ess_bulk"), table.Float("ess_tail"))
	if len(r.chains) == 0 {
		return rows.Frame()
	}
	add := func(name string, quantity func(gibbs.Point) float64) {
		draws := r.afterBurnIn(quantity)
		rows.Add(name, mcmc.RHat(draws), mcmc.BulkESS(draws), mcmc.TailESS(draws))
	}
	add("log_joint", logJointOf)
	add("events", func(p gibbs.Point) float64 { return float64(p.Events) })
	add("mean_rho", func(p gibbs.Point) float64 { return p.MeanRho })
	add("inversions", func(p gibbs.Point) float64 { return p.Inversions })
	return rows.Frame()
}

func logJointOf(p gibbs.Point) float64 { return p.LogJoint }

func (r *Result) afterBurnIn(quantity func(gibbs.Point) float64) [][]float64 {
	draws := make([][]float64, len(r.chains))
	for c, chain := range r.chains {
		for _, p := range chain.Trace {
			if p.Sweep > r.cfg.BurnIn {
				draws[c] = append(draws[c], quantity(p))
			}
		}
	}
	return draws
}

// Agreement compares the last states of every two chains by B-cubed F1:
// chain, other, agreement.
func (r *Result) Agreement() dataframe.DataFrame {
	rows := table.New(table.Int("chain"), table.Int("other"), table.Float("agreement"))
	for a, agreement := range r.checks.Agreement {
		for b := a + 1; b < len(agreement); b++ {
			rows.Add(a+1, b+1, agreement[b])
		}
	}
	return rows.Frame()
}

// Verdict says in plain words how far to trust the script, and what to do.
// It starts with "Stable", "Unstable" or "Unchecked".
//
// Chains of this model usually settle in different modes, so R-hat alone would
// always warn. The verdict rests on whether each half of the chains, on its
// own, arrives at the same script.
func (r *Result) Verdict() string {
	if len(r.chains) == 0 {
		return "Unchecked: this result was not sampled, so there are no chains to compare."
	}
	draws := r.afterBurnIn(logJointOf)
	all := slices.Concat(draws...)
	switch {
	case len(draws[0]) < enoughDraws:
		return fmt.Sprintf("Unchecked: too few draws, %d after the burn-in. Run at least %d sweeps.", len(draws[0]), r.cfg.BurnIn+enoughDraws)
	case slices.Min(all) == slices.Max(all):
		return "Unchecked: the draws are constant, so the corpus and settings leave nothing to choose."
	case len(r.script().Text.Corpus.ESDs) == 1:
		return "Unchecked: one write-up cannot show what is usual. Give many; if the input has many, check its ESD ids or the blank lines between them."
	case len(r.chains) == 1:
		return "Unchecked: one chain cannot show whether another would find the same script. Set chains to 4 or more."
	}
	agree := fmt.Sprintf("the scripts of the two halves of the chains agree at %.2f", r.checks.Stability)
	verdict := "Stable: " + agree + "."
	if r.checks.Stability < stableScript {
		verdict = fmt.Sprintf("Unstable: %s, below %.2f. Rely only on steps of high confidence; more chains, more write-ups or example steps would help.", agree, stableScript)
	}
	if rhat := mcmc.RHat(draws); rhat > mixedRHat && !math.IsInf(rhat, 0) {
		verdict += fmt.Sprintf(" The chains sit in different modes (R-hat %.2f), as is usual for this model.", rhat)
	}
	return verdict
}
