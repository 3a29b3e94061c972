package fitting

import (
	"math"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

// The kinds of chain, whose traces cannot be compared. That of a log samples nothing.
const mallowsKind, markovKind, givenKind = "mallows", "markov", "given"

func (r *Result) kindOf(chain int) string {
	switch {
	case r.checks.Evidence.Log:
		return givenKind
	case r.cfg.isMarkov(chain):
		return markovKind
	}
	return mallowsKind
}

// Trace has a row for each kept sweep of each chain.
func (r *Result) Trace() dataframe.DataFrame {
	rows := table.New(table.Int("chain"), table.Int("sweep"), table.Float("log_joint"), table.Int("events"), table.Float("mean_rho"), table.Float("inversions"), table.Text("kind"))
	for c, chain := range r.chains {
		for _, p := range chain.Trace {
			if r.kindOf(c) != mallowsKind {
				p.MeanRho, p.Inversions = math.NaN(), math.NaN()
			}
			rows.Add(c+1, p.Sweep, p.LogJoint, p.Events, p.MeanRho, p.Inversions, r.kindOf(c))
		}
	}
	return rows.Frame()
}

// Diagnostics has a row for each quantity that a kind of chain traces.
func (r *Result) Diagnostics() dataframe.DataFrame {
	rows := table.New(table.Text("quantity"), table.Float("rhat"), table.Float("ess_bulk"), table.Float("ess_tail"), table.Text("kind"))
	add := func(kind, name string, quantity func(gibbs.Point) float64) {
		if draws := r.afterBurnIn(kind, quantity); draws != nil {
			rows.Add(name, mcmc.RHat(draws), mcmc.BulkESS(draws), mcmc.TailESS(draws), kind)
		}
	}
	for _, kind := range []string{mallowsKind, markovKind} {
		add(kind, "log_joint", func(p gibbs.Point) float64 { return p.LogJoint })
		add(kind, "events", func(p gibbs.Point) float64 { return float64(p.Events) })
		if kind == mallowsKind {
			add(kind, "mean_rho", func(p gibbs.Point) float64 { return p.MeanRho })
			add(kind, "inversions", func(p gibbs.Point) float64 { return p.Inversions })
		}
	}
	return rows.Frame()
}

func (r *Result) afterBurnIn(kind string, quantity func(gibbs.Point) float64) (draws [][]float64) {
	for c, chain := range r.chains {
		if r.kindOf(c) != kind {
			continue
		}
		var values []float64
		for _, p := range chain.Trace {
			if p.Sweep > r.cfg.BurnIn {
				values = append(values, quantity(p))
			}
		}
		draws = append(draws, values)
	}
	return draws
}

// Agreement has a row for every two chains.
func (r *Result) Agreement() dataframe.DataFrame {
	rows := table.New(table.Int("chain"), table.Int("other"), table.Float("agreement"))
	for a, agreement := range r.checks.Agreement {
		for b := a + 1; b < len(agreement); b++ {
			rows.Add(a+1, b+1, agreement[b])
		}
	}
	return rows.Frame()
}
