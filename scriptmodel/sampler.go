package scriptmodel

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// samplerVersion goes up whenever a seed would give another result, which
// keeps stored fits from being taken for new ones.
const samplerVersion = 3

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
	text   *text.Text
	cfg    Config
	enc    *encoding
	chains []gibbs.Chain
	until  int // the sweeps that the last run was asked for
	// edits are those of the result that it goes on from.
	edits []Edit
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
	t, err := modelOf(cfg).read(src, cfg)
	if err != nil {
		return nil, err
	}
	s := &Sampler{text: t, cfg: cfg}
	if err := s.start(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sampler) start() (err error) {
	if s.enc, err = encode(s.text, s.cfg); err != nil {
		return err
	}
	s.chains = make([]gibbs.Chain, s.cfg.Chains)
	numeric.InParallel(s.cfg.Workers, s.cfg.Chains, func(i int) { s.chains[i] = s.enc.newChain(s.cfg, i) })
	return nil
}

// Run sweeps every chain until it has done so many sweeps in all, or until ctx
// ends. Either way the chains stop after the same sweep, and can go on as if
// they had never stopped. Progress, if not nil, is called many times a second,
// on the caller's goroutine and between sweeps.
func (s *Sampler) Run(ctx context.Context, until int, progress func(Progress)) error {
	if err := s.cfg.Until(until).Validate(); err != nil {
		return err
	}
	s.until = until
	// Chains meet after about this many steps each, some hundredths of a second.
	const stepsPerBatch = 12_000
	batch := max(1, min(stepsPerBatch/len(s.text.Sample().Steps), 100))
	for s.Sweeps() < until {
		if err := ctx.Err(); err != nil {
			return err
		}
		sweeps := min(batch, until-s.Sweeps())
		numeric.InParallel(s.cfg.Workers, len(s.chains), func(i int) {
			for range sweeps {
				s.chains[i].Sweep()
			}
		})
		if progress != nil {
			progress(Progress{Sweep: s.Sweeps(), Until: until, LogJoint: s.lastLogJoint()})
		}
	}
	return nil
}

func (s *Sampler) lastLogJoint() float64 {
	sum := 0.0
	for _, chain := range s.chains {
		trace := chain.History().Trace
		sum += trace[len(trace)-1].LogJoint
	}
	return sum / float64(len(s.chains))
}

// Sweeps counts the sweeps that each chain has done.
func (s *Sampler) Sweeps() int { return s.chains[0].Sweeps() }

// Key identifies the fit: it is a hash of the parsed corpus, the sampler's
// version and weights, and all settings but Iterations and Workers. Samplers with one key
// give one result after the same number of sweeps.
func (s *Sampler) Key() string {
	hash := sha256.New()
	// Strings and valid settings always encode, and a hash never fails.
	_ = json.NewEncoder(hash).Encode([]any{samplerVersion, s.text.Weights().Values, s.cfg.Until(0), s.text.Packed()})
	return hex.EncodeToString(hash.Sum(nil))
}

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
	if err := sameReading(r.script().Text, s.text); err != nil {
		return err
	}
	// The chains count the earlier fit's words, whatever today's parser finds.
	earlier := r.script().Text.Over(s.text.Corpus)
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
			return errors.New("the earlier fit has other speakers or activities")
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
	if err := r.checkResumable(); err != nil {
		return nil, err
	}
	s, err := restore(r.script().Text, r.cfg, r.chains)
	if err != nil {
		return nil, err
	}
	s.edits = r.Edits()
	return s, nil
}

func (r *Result) checkResumable() error {
	if r == nil || len(r.chains) == 0 {
		return errors.New("the result has no chains to go on from")
	}
	return nil
}

func restore(t *text.Text, cfg Config, states []gibbs.State) (*Sampler, error) {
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
