package scriptmodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/consensus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/steer"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Result estimates the script from the sweeps so far. The sampler can go on.
func (s *Sampler) Result() *Result {
	r := &Result{text: s.text, cfg: s.cfg.Until(s.Sweeps())}
	r.cfg.Workers = 0
	for _, chain := range s.chains {
		r.chains = append(r.chains, chain.State())
	}

	// The script of all chains, and to test it, that of each half of them.
	groups := [][]*gibbs.Chain{s.chains}
	if half := len(s.chains) / 2; half > 0 {
		groups = append(groups, s.chains[:half], s.chains[half:])
	}
	clusters := make([][]int, len(groups))
	cluster := func(i int) { clusters[i] = s.cluster(groups[i]) }
	if s.cfg.Extended {
		inParallel(s.cfg.Workers, len(groups), cluster)
		r.script = s.consensusScript(clusters[0])
	} else {
		inParallel(1, len(groups), cluster) // a chain's LogJoint uses its scratch space
		r.script = s.chainScript(bestChain(s.chains))
	}
	if len(groups) > 1 {
		r.script.Stability = metrics.BCubedLabels(clusters[1], clusters[2]).F1
	}
	r.script.Agreement = s.agreement()
	r.script.Confidence, r.script.CoAssignment = consensus.Support(steer.Join(&s.enc.data, draws(s.chains)), r.script.Assigned, len(r.script.Events))
	r.script.doubtLoners()
	r.script.nameEvents(s.text)

	r.script.Notes = slices.Clone(s.enc.notes)
	if len(r.chains[0].Draws) == 0 {
		r.script.Notes = append(r.script.Notes, fmt.Sprintf(
			"the burn-in of %d sweeps is not over, so this is the chains' state after sweep %d", s.cfg.BurnIn, s.Sweeps()))
	}
	return r
}

// doubtLoners takes the confidence from each step that is alone in its event,
// where it has nothing to agree with but itself.
func (s *script) doubtLoners() {
	sizes := make([]int, len(s.Events)+1)
	for _, e := range s.Assigned {
		sizes[e]++
	}
	for i, e := range s.Assigned {
		if sizes[e] == 1 {
			s.Confidence[i] = 0
		}
	}
}

// cluster returns the events, in no order, that some of the chains would report.
func (s *Sampler) cluster(chains []*gibbs.Chain) []int {
	if !s.cfg.Extended {
		return s.withSeeds(widen(bestChain(chains).Events()))
	}
	return steer.Partition(&s.enc.data, draws(chains))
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

func bestChain(chains []*gibbs.Chain) *gibbs.Chain {
	return slices.MaxFunc(chains, func(a, b *gibbs.Chain) int { return cmp.Compare(a.LogJoint(), b.LogJoint()) })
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

// consensusScript estimates one model from the chains' consensus.
func (s *Sampler) consensusScript(clusters []int) *script {
	assigned, kept := renumber(clusters)
	order := tally(s.text.Corpus, assigned, len(kept)).bestOrder()
	for i, cluster := range assigned {
		assigned[i] = slices.Index(order, cluster-1) + 1
	}
	sc := newScript(s.text, assigned, len(order), s.cfg.Gamma)
	if !s.cfg.NoGMM {
		for e, rho := range estimateRho(s.text.Corpus, assigned, len(order), s.cfg) {
			sc.Events[e].Rho = &rho
		}
	}
	if s.cfg.FixedParticipants {
		sc.Participants = participantsByHead(s.text)
	} else {
		sc.Participants = clusterParticipants(s.text, assigned)
	}
	return sc
}

// chainScript reports a chain's state, without the types that it does not use.
func (s *Sampler) chainScript(chain *gibbs.Chain) *script {
	assigned, types := renumber(s.withSeeds(widen(chain.Events())))
	sc := newScript(s.text, assigned, len(types), s.cfg.Gamma)
	posteriors := chain.RhoPosteriors()
	for e, t := range types {
		if t > s.enc.model.EventTypes {
			continue // a named event that the chain had no type for
		}
		if !s.cfg.NoGMM && e < len(types)-1 && t <= len(posteriors) {
			rho := quantiles(posteriors[t-1].LogProb)
			rho.Value = chain.Rho()[t-1]
			sc.Events[e].Rho = &rho
		}
		for i, word := range sc.Events[e].Words {
			sc.Events[e].Words[i].Probability = chain.WordProbability(s.enc.words.ids[word.Word], t-1)
		}
	}
	if s.cfg.FixedParticipants {
		sc.Participants = participantsByHead(s.text)
		return sc
	}
	for i := range s.text.Steps {
		sc.Participants = append(sc.Participants, chain.Participants(i))
	}
	sc.Participants = numberParticipants(sc.Participants)
	return sc
}

// renumber numbers the labels in use from 1, in their order, and leaves 0 as
// it is. It also returns the old label of each new one.
func renumber(labels []int) (renumbered, old []int) {
	old = slices.Compact(slices.Sorted(slices.Values(labels)))
	old = slices.DeleteFunc(old, func(label int) bool { return label == 0 })
	renumbered = make([]int, len(labels))
	for i, label := range labels {
		if k, found := slices.BinarySearch(old, label); found {
			renumbered[i] = k + 1
		}
	}
	return renumbered, old
}

func square[T any](n int) [][]T {
	rows := make([][]T, n)
	for i := range rows {
		rows[i] = make([]T, n)
	}
	return rows
}
