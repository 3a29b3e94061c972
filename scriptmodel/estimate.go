package scriptmodel

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Result estimates the script from the sweeps so far. The sampler can go on.
func (s *Sampler) Result() *Result {
	r := &Result{cfg: s.cfg.Until(s.Sweeps()), checks: checks{Agreement: s.agreement(), Notes: slices.Concat(s.enc.notes, s.cfg.unreadNotes())}}
	r.cfg.Workers, r.chains, r.checks.Until = 0, s.states(), max(s.until, s.Sweeps())
	if len(r.chains[0].Draws) == 0 {
		r.checks.Notes = append(r.checks.Notes, fmt.Sprintf(
			"the burn-in of %d sweeps is not over, so this is the chains' state after sweep %d", s.cfg.BurnIn, s.Sweeps()))
	}

	// The script of all chains, and to test it, that of each half of them.
	groups := [][]*gibbs.Chain{s.chains}
	if half := len(s.chains) / 2; half > 0 {
		groups = append(groups, s.chains[:half], s.chains[half:])
	}
	model := modelOf(s.cfg)
	partitions := model.partitions(s, groups)
	if len(groups) > 1 {
		r.checks.Stability = metrics.BCubedLabels(partitions[1], partitions[2]).F1
	}
	labels := model.labels(s, partitions[0])
	labels.Confidence, labels.CoAssignment = cluster.Support(cluster.Join(&s.enc.data, draws(s.chains)), labels.Events, len(labels.Given))
	doubtLoners(labels)
	for at := range s.text.All() {
		if e := labels.Events[at.Index]; at.Step.Seed != "" && e != script.None {
			labels.Given[e-1].Name = at.Step.Seed
		}
	}
	r.holder = script.Hold(script.Estimate(s.text, labels))
	return r
}

// doubtLoners takes the confidence from each step that is alone in its event,
// where it has nothing to agree with but itself.
func doubtLoners(l script.Labels) {
	sizes := make([]int, len(l.Given)+1)
	for _, e := range l.Events {
		sizes[e]++
	}
	for i, e := range l.Events {
		if sizes[e] == 1 {
			l.Confidence[i] = 0
		}
	}
}

// draws returns the kept draws, or the present states while there are none.
func draws(chains []*gibbs.Chain) [][]uint8 {
	var all [][]uint8
	for _, chain := range chains {
		all = append(all, chain.History().Draws...)
		if len(chain.History().Draws) == 0 {
			all = append(all, chain.Events())
		}
	}
	return all
}

func (s *Sampler) agreement() [][]float64 {
	agreement := square[float64](len(s.chains))
	for a, first := range s.chains {
		for b, second := range s.chains[:a] {
			agreement[a][b] = metrics.BCubedLabels(first.Events(), second.Events()).F1
			agreement[b][a] = agreement[a][b]
		}
		agreement[a][a] = 1
	}
	return agreement
}

func square[T any](n int) [][]T {
	rows := make([][]T, n)
	for i := range rows {
		rows[i] = make([]T, n)
	}
	return rows
}
