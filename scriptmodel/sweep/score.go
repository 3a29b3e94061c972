package sweep

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// defaultFolds trains on four fifths of the write-ups, at the cost of five more fits.
const defaultFolds = 5

// The scores that are summarized and drawn.
const events, labelFree, heldOut = "events_f1", "label_free_score", "held_out_per_word"

// scores holds a fit's figures by column. An undefined one is left out.
type scores map[string]float64

// A scenario is a loaded corpus and the way in which its fits are scored.
type scenario struct {
	name   string
	notes  []string // the reader's
	corpus *corpus.Corpus
	folds  int    // 0 for no cross-validation
	key    string // covers all of the above but the name and the notes
}

func loadScenario(name string, src corpus.Source, folds int) (*scenario, error) {
	if src == nil {
		return nil, errors.New("its source is nil")
	}
	c, err := text.Load(src)
	if err != nil {
		return nil, err
	}
	// The path that led to a corpus differs between machines, and must stay out of the key.
	notes := c.Notes
	c.Name, c.Origin, c.Notes = "", "", nil
	// Any sampler's key follows the parser and the sampler's own version.
	sampler, err := scriptmodel.NewSampler(c, scriptmodel.Default())
	if err != nil {
		return nil, err
	}
	s := &scenario{name: name, notes: notes, corpus: c, folds: folds}
	if !s.gold() && folds == 0 {
		s.folds = defaultFolds
	}
	s.key, err = digest(scoringVersion, sampler.Key(), c, s.folds)
	return s, err
}

func (s *scenario) gold() bool { return slices.ContainsFunc(s.corpus.ESDs, scoring.HasGoldEvents) }

// A fitter fits a corpus with one trial's settings.
type fitter func(*corpus.Corpus) (*scriptmodel.Result, error)

func (s *scenario) score(fit fitter) (scored scores, notes []string, err error) {
	scored = scores{}
	if s.folds > 0 {
		if err := s.crossValidate(fit, scored); err != nil {
			return nil, nil, err
		}
	}
	result, err := fit(s.corpus)
	if err != nil {
		return nil, nil, err
	}
	fitted := script.Of(result)
	scored["events"], scored[labelFree] = float64(len(fitted.Events)), ScoreOf(result).Value
	if s.gold() {
		for _, score := range scoring.Of(fitted) {
			scored[score.Task+"_f1"] = score.F1
		}
	}
	maps.DeleteFunc(scored, func(_ string, x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	return scored, result.Notes(), nil
}

// crossValidate scores each ESD by a model that was fitted without its fold.
func (s *scenario) crossValidate(fit fitter, scored scores) error {
	folds := min(s.folds, len(s.corpus.ESDs))
	if folds < 2 {
		return fmt.Errorf("cross-validation needs 2 ESDs or more, and %s has %d", s.name, folds)
	}
	logLikelihood := 0.0
	for fold := range folds {
		train, unseen := split(s.corpus, fold, folds)
		result, err := fit(train)
		if err != nil {
			return err
		}
		labelled, err := result.Label(unseen)
		if err != nil {
			return err
		}
		likelihood := labelled.Likelihood()
		logLikelihood += floats.Sum(likelihood.Col("log_likelihood").Float())
		scored["held_out_words"] += floats.Sum(likelihood.Col("words").Float())
		scored["held_out_unknown"] += floats.Sum(likelihood.Col("unknown").Float())
	}
	scored[heldOut] = logLikelihood / scored["held_out_words"]
	return nil
}

// split deals the ESDs into folds in turn, whatever the seed, so that all fits
// of a scenario are judged on the same folds.
func split(c *corpus.Corpus, fold, folds int) (train, unseen *corpus.Corpus) {
	train, unseen = c.WithoutGold(), c.WithoutGold()
	all := train.ESDs
	train.ESDs, unseen.ESDs = nil, nil
	for i, esd := range all {
		if i%folds != fold {
			train.ESDs = append(train.ESDs, esd)
			continue
		}
		for j := range esd.Steps {
			esd.Steps[j].Seed = "" // It would give the answer away.
		}
		unseen.ESDs = append(unseen.ESDs, esd)
	}
	return train, unseen
}
