package fitting

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// samplerVersion goes up whenever a seed would give another result, which
// keeps stored fits from being taken for new ones.
const samplerVersion = 4

// A Sampler is a fit in progress. It is not safe for concurrent use.
type Sampler struct {
	text   *text.Text
	cfg    Settings
	enc    *encoding
	chains []gibbs.Chain
	until  int // the sweeps that the last run was asked for
	// edits are those of the result that it goes on from.
	edits []edit.Edit
}

// NewSampler parses the corpus and starts the chains, at sweep 0.
func NewSampler(src corpus.Source, cfg Settings) (*Sampler, error) {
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
// ends. Between batches of sweeps it reports the chains' mean log joint.
func (s *Sampler) Run(ctx context.Context, until int, progress func(logJoint float64)) error {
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
		sum := 0.0
		for _, chain := range s.chains {
			trace := chain.History().Trace
			sum += trace[len(trace)-1].LogJoint
		}
		progress(sum / float64(len(s.chains)))
	}
	return nil
}

// Sweeps counts the sweeps that each chain has done.
func (s *Sampler) Sweeps() int { return s.chains[0].Sweeps() }

// Key hashes the parsed corpus, the sampler's version and weights, and the user's settings.
func (s *Sampler) Key(config any) string {
	hash := sha256.New()
	// Strings and valid settings always encode, and a hash never fails.
	_ = json.NewEncoder(hash).Encode([]any{samplerVersion, s.text.Weights().Values, config, s.text.Packed()})
	return hex.EncodeToString(hash.Sum(nil))
}

// Text returns the corpus as the sampler has read it.
func (s *Sampler) Text() *text.Text { return s.text }
