package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// A Move is one kind of update of a chain.
type Move string

// Moves on one ESD. The first three are the blocked moves.
const (
	// MoveRealize draws the types of all steps, given the ESD's ordering.
	MoveRealize Move = "realize"
	// MoveSwap proposes a type for each step, and mends the ordering to suit.
	MoveSwap Move = "swap"
	// MovePlace draws each type's place in the ordering.
	MovePlace Move = "place"
	// MoveEvents draws the realized types one at a time (Eq. 5.30).
	MoveEvents Move = "events"
	// MoveInversions draws each inversion count (Eq. 5.31).
	MoveInversions Move = "inversions"
	// MoveParticipants draws the type of each mention (Eq. 5.29).
	MoveParticipants Move = "participants"
)

// Moves on what all ESDs share.
const (
	// MoveRelabel proposes that neighbouring types trade numbers.
	MoveRelabel Move = "relabel"
	// MoveRho draws the dispersions (Eq. 5.34).
	MoveRho Move = "rho"
	// MoveWordPriors draws the priors of the word distributions (Eq. 6.1).
	MoveWordPriors Move = "word-priors"
)

// Moves of a Markov chain. The first is on one ESD.
const (
	// MoveRetype draws the type of each step in turn.
	MoveRetype Move = "retype"
	// MovePrecedence draws, for every two types, the chance that one comes first.
	MovePrecedence Move = "precedence"
	// MoveWorth draws how much the steps' vectors say about their types.
	MoveWorth Move = "worth"
)

// Move makes one move in the first chain, on the ESD with the given id. A move
// on what all ESDs share ignores the id. No sweep is counted, so afterwards
// the fit is no longer the one that [Sampler.Key] stands for. The first chain
// is a Markov chain if MarkovShare is 1, as by default, and otherwise a Mallows chain.
func (s *Sampler) Move(move Move, esd string) error { return s.fit.Move(gibbs.Move(move), esd) }

// LogJoint is the log probability of the first chain's state and the data, up
// to a constant.
func (s *Sampler) LogJoint() float64 { return s.fit.LogJoint() }

// Assignments returns the first chain's labels: esd, position, text, type.
// Types count from 1 to E, used or not, so they are not a result's events.
func (s *Sampler) Assignments() dataframe.DataFrame { return s.fit.Assignments() }

// Inversions returns the first chain's inversion counts for all E types:
// esd, type, inversions, realized.
func (s *Sampler) Inversions() dataframe.DataFrame { return s.fit.Inversions() }

// Conditional weighs every type for one step in the first chain. A step that
// takes another type trades places with it in the ESD's ordering, as in
// [MoveSwap]. The columns are
//
//	type
//	words        the type's likeliest words
//	current      whether the step has the type now
//	content      its probability by words, participants and realization alone
//	probability  the same with the cost to the ordering and to the other steps
func (s *Sampler) Conditional(esd string, position int) (dataframe.DataFrame, error) {
	return s.fit.Conditional(esd, position)
}
