package scriptmodel

import (
	"math"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

// Trace returns quantities that do not depend on how types are numbered:
// chain, sweep, log_joint, events, mean_rho, inversions, kind. Events counts the
// types in use, mean_rho is their mean dispersion, and inversions is an ESD's mean
// total. Only a chain of the kind "mallows" has those two; the others are
// "markov" and, for a log, "given". A long trace is thinned to at most 2,048 sweeps.
func (r *Result) Trace() dataframe.DataFrame {
	rows := table.New(table.Int("chain"), table.Int("sweep"), table.Float("log_joint"), table.Int("events"), table.Float("mean_rho"), table.Float("inversions"), table.Text("kind"))
	for c, trace := range gibbs.TracesOf(r) {
		for _, p := range trace.Points {
			if trace.Kind != gibbs.MallowsKind {
				p.MeanRho, p.Inversions = math.NaN(), math.NaN()
			}
			rows.Add(c+1, p.Sweep, p.LogJoint, p.Events, p.MeanRho, p.Inversions, string(trace.Kind))
		}
	}
	return rows.Frame()
}

// withTraces completes a result that has its chains and its checks.
func (r *Result) withTraces() *Result {
	all := make([]gibbs.Trace, len(r.chains))
	for c, chain := range r.chains {
		all[c] = gibbs.Trace{Kind: gibbs.MallowsKind, Points: chain.Trace, Draws: chain.Draws}
		if r.checks.Evidence.Log {
			all[c].Kind = gibbs.GivenKind
		} else if r.cfg.isMarkov(c) {
			all[c].Kind = gibbs.MarkovKind
		}
	}
	r.traces = gibbs.Hold(all)
	return r
}

// Diagnostics returns the rank-normalized R-hat and the bulk and tail effective
// sample sizes of the trace after the burn-in (Vehtari et al. 2021), for each
// kind of chain: quantity, rhat, ess_bulk, ess_tail, kind. A value is missing
// where the draws are constant or too few.
func (r *Result) Diagnostics() dataframe.DataFrame {
	rows := table.New(table.Text("quantity"), table.Float("rhat"), table.Float("ess_bulk"), table.Float("ess_tail"), table.Text("kind"))
	add := func(kind gibbs.Kind, name string, quantity func(gibbs.Point) float64) {
		if draws := r.afterBurnIn(kind, quantity); draws != nil {
			rows.Add(name, mcmc.RHat(draws), mcmc.BulkESS(draws), mcmc.TailESS(draws), string(kind))
		}
	}
	for _, kind := range []gibbs.Kind{gibbs.MallowsKind, gibbs.MarkovKind} {
		add(kind, "log_joint", func(p gibbs.Point) float64 { return p.LogJoint })
		add(kind, "events", func(p gibbs.Point) float64 { return float64(p.Events) })
		if kind == gibbs.MallowsKind {
			add(kind, "mean_rho", func(p gibbs.Point) float64 { return p.MeanRho })
			add(kind, "inversions", func(p gibbs.Point) float64 { return p.Inversions })
		}
	}
	return rows.Frame()
}

func (r *Result) afterBurnIn(kind gibbs.Kind, quantity func(gibbs.Point) float64) (draws [][]float64) {
	for _, trace := range gibbs.TracesOf(r) {
		if trace.Kind != kind {
			continue
		}
		var values []float64
		for _, p := range trace.Points {
			if p.Sweep > r.cfg.BurnIn {
				values = append(values, quantity(p))
			}
		}
		draws = append(draws, values)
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
