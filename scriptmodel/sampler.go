package scriptmodel

import (
	"context"
	"errors"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// Fit learns the script of a corpus. If ctx ends first, it returns the result
// of the sweeps done together with ctx's error.
func Fit(ctx context.Context, src corpus.Source, cfg Config) (*Result, error) {
	s, err := NewSampler(src, cfg)
	if err != nil {
		return nil, err
	}
	err = s.Run(ctx, cfg.Iterations, nil)
	return s.Result(), err
}

// A Sampler is a fit in progress. It is not safe for concurrent use.
type Sampler struct {
	fit *fitting.Sampler
	cfg Config
}

// Progress reports how far a run has come.
type Progress struct {
	// Sweep sweeps of Until are done.
	Sweep, Until int
	// LogJoint is the mean over the chains.
	LogJoint float64
}

// NewSampler parses the corpus and starts the chains, at sweep 0.
func NewSampler(src corpus.Source, cfg Config) (*Sampler, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	s, err := fitting.NewSampler(src, cfg.settings())
	if err != nil {
		return nil, err
	}
	return &Sampler{s, cfg}, nil
}

// Run sweeps every chain until it has done so many sweeps in all, or until ctx
// ends. Either way the chains stop after the same sweep, and can go on as if
// they had never stopped. Progress, if not nil, is called many times a second,
// on the caller's goroutine and between sweeps.
func (s *Sampler) Run(ctx context.Context, until int, progress func(Progress)) error {
	if err := s.cfg.Until(until).Validate(); err != nil {
		return err
	}
	return s.fit.Run(ctx, until, func(logJoint float64) {
		if progress != nil {
			progress(Progress{Sweep: s.Sweeps(), Until: until, LogJoint: logJoint})
		}
	})
}

// Result estimates the script from the sweeps so far. The sampler can go on.
// If it goes on from an edited result, those edits are made again.
func (s *Sampler) Result() *Result { return newResult(s.fit.Result(), s.cfg) }

// Corpus returns a copy of the corpus, as the sampler's results have it.
func (s *Sampler) Corpus() *corpus.Corpus { return s.fit.Text().Copy() }

// Sweeps counts the sweeps that each chain has done.
func (s *Sampler) Sweeps() int { return s.fit.Sweeps() }

// Key identifies the fit: it is a hash of the parsed corpus, the sampler's
// version and weights, and all settings but Iterations and Workers. Samplers with one key
// give one result after the same number of sweeps.
func (s *Sampler) Key() string { return s.fit.Key(s.cfg.Until(0)) }

// Resume takes over the chains of an earlier fit of the same steps with the
// same settings. Iterations, Workers, ids, positions and gold labels may differ.
// If those chains prove damaged, the sampler is left at sweep 0.
func (s *Sampler) Resume(r *Result) error {
	if err := r.checkResumable(); err != nil {
		return err
	}
	for _, setting := range allSettings() {
		if name := setting.name; name != "iterations" && name != "workers" && r.cfg.Get(name) != s.cfg.Get(name) {
			return fmt.Errorf("the earlier fit has %s %s, not %s", name, r.cfg.Get(name), s.cfg.Get(name))
		}
	}
	return s.fit.Resume(r.fit())
}

// Adopt returns the result that s has just resumed, as a finished one with the
// ids, positions, gold labels and other columns of s. Its script stays as it
// is, where [Sampler.Result] would estimate and edit it anew.
func (s *Sampler) Adopt(earlier *Result) (*Result, error) {
	if err := earlier.checkResumable(); err != nil {
		return nil, err
	}
	r, err := s.fit.Adopt(earlier.fit())
	return newResult(r, earlier.cfg), err
}

// Sampler returns a sampler that goes on from where the result's fit stopped.
func (r *Result) Sampler() (*Sampler, error) {
	if err := r.checkResumable(); err != nil {
		return nil, err
	}
	s, err := r.fit().Sampler()
	if err != nil {
		return nil, err
	}
	return &Sampler{s, r.cfg}, nil
}

func (r *Result) checkResumable() error {
	if r == nil || !r.fit().IsSampled() {
		return errors.New("the result has no chains to go on from")
	}
	return nil
}
