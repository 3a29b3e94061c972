package fitting

import (
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Settings are what a user's Config, once validated, asks of a fit.
type Settings struct {
	// Model has the priors and the moves. A number of types is 0 where the corpus is to decide.
	gibbs.Model
	Extended, Meaning bool
	// MarkovShare is 0 under settings that only a Mallows chain can follow.
	MarkovShare float64
	// WordNet turns that prior on, and ComponentUpdate samples it by the thesis's heuristic.
	WordNet, ComponentUpdate bool
	Seed                     uint64
	Chains, Workers          int
	// Notes name the settings that were changed, and that the model does not read.
	Notes []string
}

// isMarkov tells the kind of chain i, from 0. The kinds take turns, so that
// each half of the chains has its share, and a Mallows chain comes first.
func (c Settings) isMarkov(i int) bool {
	return math.Floor(float64(i+1)*c.MarkovShare) > math.Floor(float64(i)*c.MarkovShare)
}

// priors are those that the script is estimated with.
func (c Settings) priors() script.Priors {
	p := script.Priors{Word: c.Words.Symmetric}
	if !c.Extended {
		p.Present, p.Absent = c.Realization.Yes, c.Realization.No
	} else if !c.Unordered {
		p.Rho0, p.Nu0 = c.Rho0, c.Nu0
	}
	return p
}
