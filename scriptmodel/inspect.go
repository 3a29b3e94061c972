package scriptmodel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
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
func (s *Sampler) Move(move Move, esd string) error {
	kind, ok := map[Move]gibbs.Move{
		MoveRealize: gibbs.Realize, MoveSwap: gibbs.Swap, MovePlace: gibbs.Place,
		MoveEvents: gibbs.ThesisEvents, MoveInversions: gibbs.ThesisInversions, MoveParticipants: gibbs.Participants,
		MoveRelabel: gibbs.Relabel, MoveRho: gibbs.Dispersion, MoveWordPriors: gibbs.WordPriors,
		MoveRetype: gibbs.Retype, MovePrecedence: gibbs.Precedence, MoveWorth: gibbs.Worth,
	}[move]
	if !ok {
		return fmt.Errorf("there is no move %q", move)
	}
	if _, err := s.mallows(); err != nil && kind < gibbs.Retype {
		return err
	}
	if _, ok := s.chains[0].(*gibbs.Markov); !ok && kind >= gibbs.Retype {
		return fmt.Errorf("move %q is a Markov chain's, and the first chain is none: use the default settings with markov-share 1, on steps that are no log", move)
	}
	d, err := s.findESD(esd)
	if err != nil && kind.OnESD() {
		return err
	}
	s.chains[0].Apply(kind, d)
	return nil
}

// sampled returns the steps that the chains have types for.
func (s *Sampler) sampled() *text.Text {
	if s.text.Log {
		return s.text
	}
	return s.text.Sample()
}

func (s *Sampler) mallows() (*gibbs.Mallows, error) {
	chain, ok := s.chains[0].(*gibbs.Mallows)
	if !ok {
		return nil, errors.New("this needs a Mallows chain, and the first chain is none: set markov-share to 0")
	}
	return chain, nil
}

func (s *Sampler) findESD(id string) (int, error) {
	esds := s.sampled().Corpus.ESDs
	d := slices.IndexFunc(esds, func(esd corpus.ESD) bool { return esd.ID == id })
	if d < 0 {
		return 0, fmt.Errorf("the corpus has no write-up %q; its first is %q", id, esds[0].ID)
	}
	return d, nil
}

// LogJoint is the log probability of the first chain's state and the data, up
// to a constant.
func (s *Sampler) LogJoint() float64 { return s.chains[0].LogJoint() }

// Assignments returns the first chain's labels: esd, position, text, type.
// Types count from 1 to E, used or not, so they are not a result's events.
func (s *Sampler) Assignments() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("type"))
	types := s.enc.activities
	if types == nil {
		types = widen(s.chains[0].Events())
	}
	for at := range s.sampled().All() {
		rows.Add(at.ID, at.Position, at.Step.Text, types[at.Index])
	}
	return rows.Frame()
}

// Inversions returns the first chain's inversion counts for all E types:
// esd, type, inversions, realized.
func (s *Sampler) Inversions() dataframe.DataFrame {
	chain, err := s.mallows()
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	rows := table.New(table.Text("esd"), table.Int("type"), table.Int("inversions"), table.Bool("realized"))
	for d, types := range text.ByESD(s.sampled(), s.chains[0].Events()) {
		for e, count := range chain.Inversions(d) {
			rows.Add(s.sampled().Corpus.ESDs[d].ID, e+1, count, slices.Contains(types, uint8(e)))
		}
	}
	return rows.Frame()
}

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
	d, err := s.findESD(esd)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	chain, err := s.mallows()
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	steps, j := &s.sampled().Corpus.ESDs[d], 0
	for j < len(steps.Steps) && steps.Position(j) != position {
		j++
	}
	if j == len(steps.Steps) {
		err := fmt.Errorf("write-up %q has no position %d: its steps are %d to %d", esd, position, steps.Position(0), steps.Position(j-1))
		return dataframe.DataFrame{Err: err}, err
	}
	options, total := chain.Options(d, j), 0.0
	for _, option := range options {
		total += option.Ratio
	}
	current := int(chain.Events()[s.enc.data.Starts[d]+j])
	words := script.CountWords(s.sampled(), widen(chain.Events()), len(options))
	rows := table.New(table.Int("type"), table.Text("words"), table.Bool("current"), table.Float("content"), table.Float("probability"))
	for e, option := range options {
		var top []string
		for _, word := range words[e][:min(len(words[e]), 4)] {
			top = append(top, word.Word)
		}
		rows.Add(e+1, strings.Join(top, " "), e == current, option.Proposal, option.Ratio/total)
	}
	return rows.Frame(), nil
}

// widen turns a chain's labels into numbers from 1.
func widen(labels []uint8) []int {
	wide := make([]int, len(labels))
	for i, label := range labels {
		wide[i] = int(label) + 1
	}
	return wide
}
