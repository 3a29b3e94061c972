package fitting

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

// Move makes one move in the first chain, on the ESD with the given id if it concerns one.
func (s *Sampler) Move(move gibbs.Move, esd string) error {
	_, isMarkov := s.chains[0].(*gibbs.Markov)
	switch _, err := s.mallows(); {
	case !move.OfMallows() && !move.OfMarkov():
		return fmt.Errorf("there is no move %q", move)
	case move.OfMallows() && err != nil:
		return err
	case move.OfMarkov() && !isMarkov:
		return fmt.Errorf("move %q is a Markov chain's, and the first chain is none: use the default settings with markov-share 1, on steps that are no log", move)
	}
	d, err := s.findESD(esd)
	if err != nil && move.OnESD() {
		return err
	}
	s.chains[0].Apply(move, d)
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

// LogJoint is the first chain's.
func (s *Sampler) LogJoint() float64 { return s.chains[0].LogJoint() }

// Assignments has the first chain's type of each step.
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

// Inversions has the first chain's inversion counts.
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

// Conditional weighs every type for one step in the first chain.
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
