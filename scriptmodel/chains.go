package scriptmodel

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// allowsMarkov is false under settings that only a Mallows chain can follow.
func (c Config) allowsMarkov() bool { return c.Extended && c.NoCovar && c.RepeatPlus != 0 }

func (c Config) markovShare() float64 {
	if !c.allowsMarkov() {
		return 0
	}
	return c.MarkovShare
}

// isMarkov tells the kind of chain i, from 0. The kinds take turns, so that
// each half of the chains has its share, and a Mallows chain comes first.
func (c Config) isMarkov(i int) bool {
	return math.Floor(float64(i+1)*c.markovShare()) > math.Floor(float64(i)*c.markovShare())
}

func (enc *encoding) newChain(cfg Config, i int) gibbs.Chain {
	switch {
	case enc.activities != nil:
		return gibbs.NewGiven(slices.Max(enc.activities), 0)
	case cfg.isMarkov(i):
		return gibbs.NewMarkov(enc.markov, cfg.Seed, uint64(i))
	}
	return gibbs.NewMallows(&enc.data, enc.model, cfg.Seed, uint64(i))
}

func (enc *encoding) restoreChain(cfg Config, i int, state gibbs.State) (gibbs.Chain, error) {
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
