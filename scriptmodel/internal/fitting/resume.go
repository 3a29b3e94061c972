package fitting

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Resume takes over the chains of an earlier fit of the same steps with the
// same settings. If those chains prove damaged, the sampler is left at sweep 0.
func (s *Sampler) Resume(r *Result) error {
	if err := sameReading(r.Script.Text, s.text); err != nil {
		return err
	}
	// The chains count the earlier fit's words, whatever today's parser finds.
	earlier := r.Script.Text.Over(s.text.Corpus)
	earlier.Notes, earlier.Space = s.text.Notes, s.text.Space
	s.enc, s.chains = nil, nil // A large fit has no room for two sets.
	resumed, err := restore(earlier, s.cfg, r.chains)
	if err != nil {
		return errors.Join(err, s.start())
	}
	resumed.edits = edit.Within(resumed.text, r.Edits())
	*s = *resumed
	return nil
}

// sameReading compares all that decides the steps' features.
func sameReading(earlier, t *text.Text) error {
	switch {
	case !sameSteps(earlier.Corpus, t.Corpus):
		return errors.New("the earlier fit is of other steps, or of other examples or corrections")
	case earlier.Log != t.Log:
		return errors.New("one fit takes the steps for a log's activities, and the other for free text: give the same --steps")
	case earlier.Meaning != t.Meaning:
		return errors.New("the earlier fit has the built-in encoder of another release")
	case !slices.EqualFunc(earlier.Steps, t.Steps, func(a, b *text.Step) bool { return slices.Equal(a.Vector, b.Vector) }):
		return errors.New("the earlier fit has other vectors or another encoder")
	}
	for at := range t.All() {
		if step := &earlier.Corpus.ESDs[at.ESD].Steps[at.Place]; earlier.Speaker(step) != t.Speaker(at.Step) || step.Activity != at.Step.Activity {
			return errors.New("the earlier fit has other speakers or activities (if it read none, add --speaker-column none)")
		}
	}
	return nil
}

// sameSteps compares what sampling reads. Another release may give the same
// files other ids, positions or columns.
func sameSteps(a, b *corpus.Corpus) bool {
	return slices.EqualFunc(a.ESDs, b.ESDs, func(a, b corpus.ESD) bool {
		return slices.EqualFunc(a.Steps, b.Steps, func(a, b corpus.Step) bool {
			return a.Text == b.Text && a.Seed == b.Seed && sameParse(a.Parse, b.Parse)
		})
	})
}

func sameParse(a, b *corpus.Parse) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.Predicate, b.Predicate) && slices.Equal(a.Participants, b.Participants)
}

// Sampler returns a sampler that goes on from where the result's fit stopped.
func (r *Result) Sampler() (*Sampler, error) {
	s, err := restore(r.Script.Text, r.cfg, r.chains)
	if err != nil {
		return nil, err
	}
	s.edits = r.Edits()
	return s, nil
}

func restore(t *text.Text, cfg Settings, states []gibbs.State) (*Sampler, error) {
	enc, err := encode(t, cfg)
	if err != nil {
		return nil, err
	}
	s := &Sampler{text: t, cfg: cfg, enc: enc}
	for i, state := range states {
		chain, err := enc.restoreChain(cfg, i, state)
		if err != nil {
			return nil, fmt.Errorf("chain %d: %w", i+1, err)
		}
		s.chains = append(s.chains, chain)
	}
	return s, nil
}

// Adopt returns the result that s has just resumed, as a finished one with the
// ids, positions, gold labels and other columns of s.
func (s *Sampler) Adopt(earlier *Result) (*Result, error) {
	if earlier.Sweeps() != s.Sweeps() || !sameSteps(earlier.Script.Text.Corpus, s.text.Corpus) {
		return nil, errors.New("the sampler does not stand where that result does: call Resume with it first")
	}
	m := file{Text: s.text, Checks: earlier.checks, Chains: earlier.chains, Edits: edit.Within(s.text, earlier.Edits())}
	m.Checks.Until, m.Checks.Notes = earlier.Sweeps(), nil
	// A note's details may name an ESD by its earlier id.
	for _, old := range earlier.checks.Notes {
		same := func(now string) bool { return note.Public(now) == note.Public(old) }
		notes := append(slices.Clone(s.enc.notes), note.Public(old))
		m.Checks.Notes = append(m.Checks.Notes, notes[slices.IndexFunc(notes, same)])
	}
	// What a file keeps of a script is all that does not rest on those.
	stored, err := json.Marshal(earlier.Script)
	if err := errors.Join(err, json.Unmarshal(stored, &m.Script)); err != nil {
		return nil, err
	}
	return m.result(earlier.cfg)
}
