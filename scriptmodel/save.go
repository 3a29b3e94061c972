package scriptmodel

import (
	"errors"
	"fmt"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func modelFormat() envelope.Format { return envelope.Format{Kind: "model", Version: 3} }

// A savedModel is the content of a model file. Its JSON is a promise: see
// package envelope before changing it or any type that it holds.
type savedModel struct {
	Config Config         `json:"config"`
	Text   *text.Text     `json:"text"`
	Script *script.Script `json:"script"`
	Checks checks         `json:"checks"`
	Chains []gibbs.State  `json:"chains,omitempty"`
	Edits  []Edit         `json:"edits,omitempty"`
}

// Save writes the result to one versioned, checksummed file, atomically. The
// file holds the corpus, the settings, the script and the state of the chains.
func (r *Result) Save(path string) error {
	return modelFormat().Save(path, savedModel{r.cfg, forFile(r.script().Text), r.script(), r.checks, r.chains, r.Edits()})
}

// forFile leaves out the input's columns that the user has not asked to keep.
func forFile(t *text.Text) *text.Text { return t.Over(t.Corpus.WithKeptColumns()).Packed() }

// Load reads a result or a checkpoint that this or an earlier version saved.
func Load(path string) (*Result, error) {
	var content json.RawMessage
	version, err := modelFormat().Load(path, &content)
	if err != nil {
		return nil, err
	}
	var saved savedModel
	if version == 1 {
		saved, err = migrateModel1(content)
	} else {
		err = json.Unmarshal(content, &saved)
	}
	if version == 2 && saved.Text != nil { // It tells a log by chains that hold no types.
		saved.Text.Log = len(saved.Chains) > 0 && len(saved.Chains[0].Events) == 0
	}
	var r *Result
	if err == nil {
		r, err = saved.result()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is %w: %w", path, envelope.ErrDamaged, err)
	}
	return r, nil
}

func (m *savedModel) result() (*Result, error) {
	if m.isCheckpoint() {
		return m.estimate()
	}
	if err := m.restore(); err != nil {
		return nil, err
	}
	if len(m.Chains) > 0 && m.Checks.Evidence == (cluster.Evidence{}) { // format 1 had none
		m.Checks.Evidence = cluster.Test(m.Text, m.Script.Assigned)
	}
	r := &Result{holder: script.Hold(m.Script), cfg: m.Config, chains: m.Chains, checks: m.Checks, edits: m.Edits}
	return r.withTraces(), nil
}

var errNoScript = errors.New("it lacks its corpus or its script")

// restore makes sure that no table can index out of range. The chains' labels
// are checked when a sampler is made of them.
func (m *savedModel) restore() error {
	if m.Text == nil || m.Script == nil {
		return errNoScript
	}
	if err := m.checkChains(); err != nil {
		return err
	}
	return script.Restore(m.Script, m.Text)
}

func (m *savedModel) checkChains() error {
	if len(m.Chains) != m.Config.Chains || !m.isCheckpoint() && !script.IsSquare(m.Checks.Agreement, len(m.Chains)) {
		return errors.New("its chains do not match its settings")
	}
	for _, chain := range m.Chains {
		sameSweep := func(a, b gibbs.Point) bool { return a.Sweep == b.Sweep }
		if chain.Sweeps != m.Config.Iterations || !slices.EqualFunc(chain.Trace, m.Chains[0].Trace, sameSweep) {
			return errors.New("its chains stopped at different sweeps")
		}
	}
	if len(m.Chains) > 0 {
		return m.Config.Validate()
	}
	return nil
}
