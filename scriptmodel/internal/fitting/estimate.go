package fitting

import (
	"fmt"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Result estimates the script from the sweeps so far. The sampler can go on.
// If it goes on from an edited result, those edits are made again.
func (s *Sampler) Result() *Result {
	r := s.estimate()
	if len(s.edits) == 0 {
		return r
	}
	edited, err := r.Edit(s.edits)
	if err != nil {
		r.checks.Notes = append(r.checks.Notes, "the earlier edits could not be made again: "+err.Error())
		return r
	}
	return edited
}

func (s *Sampler) estimate() *Result {
	r := &Result{cfg: s.cfg, chains: s.states(), checks: checks{
		Agreement: s.agreement(), Notes: slices.Concat(s.enc.notes, s.cfg.Notes), Until: max(s.until, s.Sweeps()),
	}}
	if s.Sweeps() <= s.cfg.BurnIn && !s.text.Log {
		r.checks.Notes = append(r.checks.Notes, fmt.Sprintf(
			"the burn-in of %d sweeps is not over, so this is the chains' state after sweep %d", s.cfg.BurnIn, s.Sweeps()))
	}

	// The script of all chains, and to test it, that of each half of them.
	groups := [][]gibbs.Chain{s.chains}
	if half := len(s.chains) / 2; half > 0 && !s.text.Log {
		groups = append(groups, s.chains[:half], s.chains[half:])
	}
	model := modelOf(s.cfg)
	partitions := model.partitions(s, groups)
	if len(groups) > 1 {
		r.checks.Stability = stability(partitions[0].events, partitions[1].events, partitions[2].events)
	}
	labels := model.labels(s, partitions[0])
	for at := range s.text.All() {
		if e := labels.Events[at.Index]; at.Step.Seed != "" && e != script.None {
			labels.Given[e-1].Name = at.Step.Seed
		}
	}
	var checked sync.WaitGroup
	checked.Go(func() {
		r.checks.Evidence, r.checks.Tasks = cluster.Test(s.text, labels.Events), pile.Survey(s.text.Corpus, s.text.Log)
	})
	r.Script = script.Estimate(s.text, labels)
	checked.Wait()
	return r
}

// stability compares the partitions of two halves, on the steps that the whole gives an event.
func stability(whole, first, second []int) float64 {
	var a, b []int
	for i, e := range whole {
		if e != script.None {
			a, b = append(a, first[i]), append(b, second[i])
		}
	}
	return metrics.BCubedLabels(a, b).F1
}

func (s *Sampler) agreement() [][]float64 {
	agreement := numeric.Square[float64](len(s.chains))
	for a, first := range s.chains {
		for b, second := range s.chains[:a] {
			agreement[a][b] = 1
			if !slices.Equal(first.Events(), second.Events()) {
				agreement[a][b] = metrics.BCubedLabels(first.Events(), second.Events()).F1
			}
			agreement[b][a] = agreement[a][b]
		}
		agreement[a][a] = 1
	}
	return agreement
}
