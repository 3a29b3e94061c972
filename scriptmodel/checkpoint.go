package scriptmodel

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// Save writes a checkpoint, atomically. It estimates no script, and so is much
// quicker than saving a [Result] of a large corpus: [Load] does that work.
func (s *Sampler) Save(path string) error {
	return modelFormat().Save(path, savedModel{
		Config: s.cfg.Until(s.Sweeps()), Text: forFile(s.text), Chains: s.states(), Edits: s.edits,
		Checks: checks{Until: max(s.until, s.Sweeps())},
	})
}

// Corpus returns a copy of the corpus, as the sampler's results have it.
func (s *Sampler) Corpus() *corpus.Corpus { return s.text.Copy() }

// Adopt returns the result that s has just resumed, as a finished one with the
// ids, positions, gold labels and other columns of s. Its script stays as it
// is, where [Sampler.Result] would estimate and edit it anew.
func (s *Sampler) Adopt(earlier *Result) (*Result, error) {
	if earlier == nil || earlier.Sweeps() != s.Sweeps() || !sameSteps(earlier.script().Text.Corpus, s.text.Corpus) {
		return nil, errors.New("the sampler does not stand where that result does: call Resume with it first")
	}
	m := savedModel{Config: earlier.cfg, Text: s.text, Checks: earlier.checks, Chains: earlier.chains, Edits: edit.Within(s.text, earlier.Edits())}
	m.Checks.Until, m.Checks.Notes = earlier.Sweeps(), nil
	// A note's details may name an ESD by its earlier id.
	for _, old := range earlier.checks.Notes {
		same := func(now string) bool { return note.Public(now) == note.Public(old) }
		notes := append(slices.Clone(s.enc.notes), note.Public(old))
		m.Checks.Notes = append(m.Checks.Notes, notes[slices.IndexFunc(notes, same)])
	}
	// What a file keeps of a script is all that does not rest on those.
	stored, err := json.Marshal(earlier.script())
	if err := errors.Join(err, json.Unmarshal(stored, &m.Script)); err != nil {
		return nil, err
	}
	return m.result()
}

func (s *Sampler) states() (states []gibbs.State) {
	for _, chain := range s.chains {
		states = append(states, chain.State())
	}
	return states
}

func (m *savedModel) isCheckpoint() bool {
	return m.Script == nil && m.Text != nil && m.Checks.Until > 0 && len(m.Chains) > 0
}

// estimate gives the result that the checkpoint's sampler would have given.
func (m *savedModel) estimate() (*Result, error) {
	if err := m.checkChains(); err != nil {
		return nil, err
	}
	if err := m.Text.Check(); err != nil {
		return nil, err
	}
	s, err := restore(m.Text, m.Config, m.Chains)
	if err != nil {
		return nil, err
	}
	s.until, s.edits = m.Checks.Until, m.Edits
	return s.Result(), nil
}

// Until counts the sweeps that the fit was asked for. It is more than
// [Result.Sweeps] if the fit is unfinished, which its notes then say. It is 0
// for a model of the first release, which did not store it.
func (r *Result) Until() int { return r.checks.Until }

func (r *Result) unfinishedNotes() []string {
	if r.Until() <= r.Sweeps() {
		return nil
	}
	return []string{fmt.Sprintf("the model is unfinished: its fit stopped at sweep %d of %d, and can be resumed", r.Sweeps(), r.Until())}
}
