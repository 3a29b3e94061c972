package sweep

import (
	"fmt"
	"maps"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// The scores that are summarized and drawn.
const events, labelFree, heldOut = "events_f1", "label_free_score", "held_out_per_word"

// scores holds a fit's figures by column. An undefined one is left out.
type scores map[string]float64

// A scenario is a corpus and the way in which its fits are scored.
type scenario struct {
	name  string
	notes []string   // the reader's
	text  *text.Text // read once for all the fits
	folds int        // 0 for no cross-validation
	key   string     // covers all of the above but the name and the notes
}

func loadScenario(name string, src corpus.Source, folds int) (*scenario, error) {
	c, err := text.Load(src)
	if err != nil {
		return nil, err
	}
	// The path that led to a corpus differs between machines, and must stay out of the key.
	s := &scenario{name: name, notes: c.Notes, folds: folds}
	c.Name, c.Origin, c.Notes = "", "", nil
	if s.text, err = text.Read(c, text.ContentWords); err != nil {
		return nil, err
	}
	// Any sampler's key follows the parser and the sampler's own version.
	sampler, err := scriptmodel.NewSampler(s.text, scriptmodel.Default())
	if err != nil {
		return nil, err
	}
	s.key, err = digest(scoringVersion, sampler.Key(), c, folds)
	return s, err
}

// A fitter fits a corpus with one trial's settings.
type fitter func(corpus.Source) (*scriptmodel.Result, error)

func (s *scenario) score(fit fitter) (scored scores, notes []string, err error) {
	scored = scores{}
	if s.folds > 0 {
		if err := s.crossValidate(fit, scored); err != nil {
			return nil, nil, err
		}
	}
	result, err := fit(s.text)
	if err != nil {
		return nil, nil, err
	}
	fitted := fitting.ScriptOf(result)
	scored["events"], scored[labelFree] = float64(len(fitted.Events)), ScoreOf(result).Value
	for _, score := range scoring.Of(fitted) {
		scored[score.Task+"_f1"] = score.F1
	}
	maps.DeleteFunc(scored, func(_ string, x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	return scored, result.Notes(), nil
}

// crossValidate scores each ESD by a model that was fitted without its fold.
func (s *scenario) crossValidate(fit fitter, scored scores) error {
	folds := min(s.folds, len(s.text.Corpus.ESDs))
	if folds < 2 {
		return fmt.Errorf("cross-validation needs 2 write-ups or more, and %s has %d", s.name, folds)
	}
	logLikelihood := 0.0
	for fold := range folds {
		train, unseen := split(s.text.Corpus, fold, folds)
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
