package fitting

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

func (enc *encoding) newChain(cfg Settings, i int) gibbs.Chain {
	switch {
	case enc.activities != nil:
		return gibbs.NewGiven(slices.Max(enc.activities), 0)
	case cfg.isMarkov(i):
		return gibbs.NewMarkov(enc.markov, cfg.Seed, uint64(i))
	}
	return gibbs.NewMallows(&enc.data, enc.model, cfg.Seed, uint64(i))
}

func (enc *encoding) restoreChain(cfg Settings, i int, state gibbs.State) (gibbs.Chain, error) {
	switch {
	case enc.activities != nil:
		return gibbs.NewGiven(slices.Max(enc.activities), state.Sweeps), nil
	case cfg.isMarkov(i):
		return gibbs.RestoreMarkov(enc.markov, state)
	}
	return gibbs.RestoreMallows(&enc.data, enc.model, state)
}

// draws returns the kept draws, or the present states while there are none.
func draws(chains []gibbs.Chain) [][]uint8 {
	var all [][]uint8
	for _, chain := range chains {
		all = append(all, chain.History().Draws...)
		if len(chain.History().Draws) == 0 {
			all = append(all, chain.Events())
		}
	}
	return all
}

func (s *Sampler) states() (states []gibbs.State) {
	for _, chain := range s.chains {
		states = append(states, chain.State())
	}
	return states
}
