package scriptmodel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

func modelFormat() envelope.Format { return envelope.Format{Kind: "model", Version: 1} }

// A savedModel is the content of a model file. Its JSON is a promise: see
// docs/limits.md before changing it or any type that it holds.
type savedModel struct {
	Config Config        `json:"config"`
	Text   *text         `json:"text"`
	Script *script       `json:"script"`
	Chains []gibbs.State `json:"chains,omitempty"`
}

// Save writes the result to one versioned, checksummed file, atomically. The
// file holds the corpus, the settings, the script and the state of the chains.
func (r *Result) Save(path string) error {
	return modelFormat().Save(path, savedModel{r.cfg, r.text, r.script, r.chains})
}

// Load reads a result that this or an earlier version saved.
func Load(path string) (*Result, error) {
	var saved savedModel
	if _, err := modelFormat().Load(path, &saved); err != nil {
		return nil, err
	}
	if err := saved.check(); err != nil {
		return nil, fmt.Errorf("%s is %w: %w", path, envelope.ErrDamaged, err)
	}
	return saved.result(), nil
}

func (m *savedModel) result() *Result {
	return &Result{cfg: m.Config, text: m.Text, script: m.Script, chains: m.Chains}
}

// check makes sure that no table can index out of range. The chains' labels are
// checked when a sampler is made of them.
func (m *savedModel) check() error {
	if m.Text == nil || m.Script == nil {
		return errors.New("it lacks its corpus or its script")
	}
	if err := m.Text.Corpus.Validate(); err != nil {
		return err
	}
	if len(m.Text.Steps) != m.Text.Corpus.NumSteps() {
		return errors.New("its parses do not match its corpus")
	}
	if err := m.Script.check(m.Text); err != nil {
		return err
	}
	if len(m.Chains) != m.Config.Chains || !isSquare(m.Script.Agreement, len(m.Chains)) {
		return errors.New("its chains do not match its settings")
	}
	if len(m.Chains) == 0 {
		return nil
	}
	for _, chain := range m.Chains {
		sameSweep := func(a, b gibbs.Point) bool { return a.Sweep == b.Sweep }
		if chain.Sweeps != m.Config.Iterations || !slices.EqualFunc(chain.Trace, m.Chains[0].Trace, sameSweep) {
			return errors.New("its chains stopped at different sweeps")
		}
	}
	return m.Config.Validate()
}

func (s *script) check(t *text) error {
	steps, events := len(t.Steps), len(s.Events)
	switch {
	case len(s.Assigned) != steps, len(s.Participants) != steps, s.Confidence != nil && len(s.Confidence) != steps:
		return errors.New("its labels do not match its corpus")
	case events > maxLabelledEvents, s.Before != nil && !isSquare(s.Before, events), s.CoAssignment != nil && !isSquare(s.CoAssignment, events):
		return errors.New("its tables do not match its events")
	}
	if _, used := renumber(s.Assigned); !countsFromOne(used) || len(used) != events {
		return errors.New("its labels do not match its events")
	}
	for i, types := range s.Participants {
		if len(types) != len(t.Steps[i].Mentions) || slices.Contains(types, 0) {
			return errors.New("its participants do not match its corpus")
		}
	}
	if _, used := renumber(slices.Concat(s.Participants...)); !countsFromOne(used) {
		return errors.New("its participant types have gaps")
	}
	for _, e := range s.Events {
		if e.Rho != nil && !(0 <= e.Rho.Value && e.Rho.Value <= 2*gibbs.MaxRho) {
			return errors.New("a dispersion is out of range")
		}
		if slices.ContainsFunc(e.Words, func(w eventWord) bool { return w.Count < 1 || w.Probability <= 0 || w.Probability > 1 }) {
			return errors.New("a word's probability is out of range")
		}
	}
	return nil
}

// countsFromOne reports whether sorted, distinct numbers are 1, 2, 3 and so on.
func countsFromOne(sorted []int) bool {
	return len(sorted) == 0 || sorted[0] == 1 && sorted[len(sorted)-1] == len(sorted)
}
