package fitting

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func format() envelope.Format { return envelope.Format{Kind: "model", Version: 3} }

// A file is the content of a model file. Its JSON is a promise: see package
// envelope before changing it or any type that it holds.
type file struct {
	// Config holds the user's settings.
	Config any        `json:"config"`
	Text   *text.Text `json:"text"`
	// Script is nil in a checkpoint.
	Script *script.Script `json:"script"`
	Checks checks         `json:"checks"`
	Chains []gibbs.State  `json:"chains,omitempty"`
	Edits  []edit.Edit    `json:"edits,omitempty"`
}

// Save writes the result with the user's settings, atomically.
func (r *Result) Save(path string, config any) error {
	return format().Save(path, file{config, forFile(r.Script.Text), r.Script, r.checks, r.chains, r.Edits()})
}

// Save writes a checkpoint with the user's settings, atomically.
func (s *Sampler) Save(path string, config any) error {
	return format().Save(path, file{config, forFile(s.text), nil, checks{Until: max(s.until, s.Sweeps())}, s.states(), s.edits})
}

// forFile leaves out the input's columns that the user has not asked to keep.
func forFile(t *text.Text) *text.Text { return t.Over(t.Corpus.WithKeptColumns()).Packed() }

// Load reads a result or a checkpoint of any version. It decodes the user's settings into
// config, and then calls settings, which checks and converts them and returns their number of sweeps.
func Load(path string, config any, settings func() (cfg Settings, sweeps int, err error)) (*Result, error) {
	var content json.RawMessage
	version, err := format().Load(path, &content)
	if err != nil {
		return nil, err
	}
	damaged := func(err error) error { return fmt.Errorf("%s is %w: %w", path, envelope.ErrDamaged, err) }
	f, old := file{Config: config}, file1{Config: config}
	if version == 1 {
		err = json.Unmarshal(content, &old)
	} else {
		err = json.Unmarshal(content, &f)
	}
	if err != nil {
		return nil, damaged(err)
	}
	cfg, sweeps, err := settings()
	switch {
	case version == 1 && err == nil:
		f, err = old.migrate(cfg)
	case version == 2 && f.Text != nil: // It tells a log by chains that hold no types.
		f.Text.Log = len(f.Chains) > 0 && len(f.Chains[0].Events) == 0
	}
	if err := cmp.Or(err, f.checkChains(cfg, sweeps)); err != nil {
		return nil, damaged(err)
	}
	r, err := f.result(cfg)
	if err != nil {
		return nil, damaged(err)
	}
	return r, nil
}

var errNoScript = errors.New("it lacks its corpus or its script")

// result makes sure that no table can index out of range. The chains' labels
// are checked when a sampler is made of them.
func (f *file) result(cfg Settings) (*Result, error) {
	if f.Text != nil && f.Script == nil && f.Checks.Until > 0 && len(f.Chains) > 0 {
		return f.estimate(cfg)
	}
	if f.Text == nil || f.Script == nil {
		return nil, errNoScript
	}
	if err := script.Restore(f.Script, f.Text); err != nil {
		return nil, err
	}
	if len(f.Chains) > 0 && f.Checks.Evidence == (cluster.Evidence{}) { // format 1 had none
		f.Checks.Evidence = cluster.Test(f.Text, f.Script.Assigned)
	}
	return &Result{f.Script, cfg, f.Chains, f.Checks, f.Edits}, nil
}

// estimate gives the result that a checkpoint's sampler would have given.
func (f *file) estimate(cfg Settings) (*Result, error) {
	if err := f.Text.Check(); err != nil {
		return nil, err
	}
	s, err := restore(f.Text, cfg, f.Chains)
	if err != nil {
		return nil, err
	}
	s.until, s.edits = f.Checks.Until, f.Edits
	return s.Result(), nil
}

func (f *file) checkChains(cfg Settings, sweeps int) error {
	if len(f.Chains) != cfg.Chains || f.Script != nil && !script.IsSquare(f.Checks.Agreement, len(f.Chains)) {
		return errors.New("its chains do not match its settings")
	}
	for _, chain := range f.Chains {
		sameSweep := func(a, b gibbs.Point) bool { return a.Sweep == b.Sweep }
		if chain.Sweeps != sweeps || !slices.EqualFunc(chain.Trace, f.Chains[0].Trace, sameSweep) {
			return errors.New("its chains stopped at different sweeps")
		}
	}
	return nil
}
