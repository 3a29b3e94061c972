package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const defaultFolds = 5

// scores holds a fit's figures by column. An undefined one is left out.
type scores map[string]float64

// A scenario is a loaded corpus and the way in which its fits are scored.
type scenario struct {
	name   string
	corpus *corpus.Corpus
	gold   bool
	folds  int    // 0 for no cross-validation
	key    string // covers all of the above but the name
}

func loadScenario(name string, src corpus.Source, folds int) (*scenario, error) {
	if src == nil {
		return nil, errors.New("its source is nil")
	}
	c, err := src.Load()
	if err == nil {
		err = c.Validate()
	}
	if err != nil {
		return nil, err
	}
	// The path that led to a corpus differs between machines, and must stay out of the key.
	c = &corpus.Corpus{ESDs: c.ESDs, GoldNouns: c.GoldNouns}
	// Any sampler's key follows the parser and the sampler's own version.
	sampler, err := scriptmodel.NewSampler(c, scriptmodel.Default())
	if err != nil {
		return nil, err
	}
	s := &scenario{name: name, corpus: c, gold: hasGoldEvents(c), folds: folds}
	if !s.gold && folds == 0 {
		s.folds = defaultFolds
	}
	s.key, err = digest(scoringVersion, sampler.Key(), c.ESDs, c.GoldNouns, s.folds)
	return s, err
}

func hasGoldEvents(c *corpus.Corpus) bool {
	for _, esd := range c.ESDs {
		for _, step := range esd.Steps {
			if step.Gold != "" {
				return true
			}
		}
	}
	return false
}

func (s *scenario) score(ctx context.Context, cfg scriptmodel.Config) (scores, error) {
	scored := scores{}
	if s.folds > 0 {
		if err := s.crossValidate(ctx, cfg, scored); err != nil {
			return nil, err
		}
	}
	if s.gold {
		if err := s.compareWithGold(ctx, cfg, scored); err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(scored, func(_ string, x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	return scored, nil
}

func (s *scenario) compareWithGold(ctx context.Context, cfg scriptmodel.Config, scored scores) error {
	fit, err := scriptmodel.Fit(ctx, s.corpus, cfg)
	if err != nil {
		return err
	}
	scored["events"] = float64(fit.Events().Nrow())
	metrics := fit.Metrics()
	f1 := metrics.Col("f1").Float()
	for row, task := range metrics.Col("task").Records() {
		scored[task+"_f1"] = f1[row]
	}
	return nil
}

// crossValidate scores each ESD by a model that was fitted without its fold.
func (s *scenario) crossValidate(ctx context.Context, cfg scriptmodel.Config, scored scores) error {
	folds := min(s.folds, len(s.corpus.ESDs))
	if folds < 2 {
		return fmt.Errorf("cross-validation needs 2 ESDs or more, and %s has %d", s.name, folds)
	}
	logLikelihood, events := 0.0, 0
	for fold := range folds {
		train, heldOut := split(s.corpus, fold, folds)
		fit, err := scriptmodel.Fit(ctx, train, cfg)
		if err != nil {
			return err
		}
		labelled, err := fit.Label(heldOut)
		if err != nil {
			return err
		}
		likelihood := labelled.Likelihood()
		logLikelihood += floats.Sum(likelihood.Col("log_likelihood").Float())
		scored["held_out_words"] += floats.Sum(likelihood.Col("words").Float())
		scored["held_out_unknown"] += floats.Sum(likelihood.Col("unknown").Float())
		events += fit.Events().Nrow()
	}
	scored["held_out_per_word"] = logLikelihood / scored["held_out_words"]
	scored["events"] = float64(events) / float64(folds)
	return nil
}

// split deals the ESDs into folds in turn, whatever the seed, so that all fits
// of a scenario are judged on the same folds.
func split(c *corpus.Corpus, fold, folds int) (train, heldOut *corpus.Corpus) {
	train, heldOut = &corpus.Corpus{}, &corpus.Corpus{}
	for i, esd := range c.WithoutGold().ESDs {
		if i%folds != fold {
			train.ESDs = append(train.ESDs, esd)
			continue
		}
		for j := range esd.Steps {
			esd.Steps[j].Seed = "" // It would give the answer away.
		}
		heldOut.ESDs = append(heldOut.ESDs, esd)
	}
	return train, heldOut
}
