package ask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A model's first answers must agree with the fit more than those of one that
// only copies a step's words. Its later questions are harder, so they need only beat
// guessing. BenchmarkNoisyReaders shows what that keeps out.
const firstAgreement, laterAgreement = 0.1, 0.05

// mostDoubt is the probability of being a guess from which an answer is left out.
// It is low, since a wrong answer costs more than a right one gains.
const mostDoubt = 0.25

var errNoQuestions = errors.New("there is nothing to ask: every step has an answer, or is an activity of a log")

// learn edits the fit by the names that a model gave, of which "" is no answer,
// unless they are too few, no better than chance, or too often guesses.
func learn(fit *scriptmodel.Result, model string, questions []scriptmodel.Question, names []string) (*scriptmodel.Result, error) {
	var answered []answer
	for i, q := range questions {
		if names[i] != "" {
			answered = append(answered, answer{q, names[i]})
		}
	}
	if 2*len(answered) < len(questions) {
		return nil, fmt.Errorf("only %d of %d steps got an answer that can be used", len(answered), len(questions))
	}
	s, reader, least := fitting.ScriptOf(fit), scriptmodel.Reader{Name: model, Model: true}, firstAgreement
	if slices.ContainsFunc(fit.Edits(), func(e scriptmodel.Edit) bool { return e.By == reader && len(e.Answers) > 0 }) {
		least = laterAgreement
	}
	if kappa := agreement(s, answered); kappa < least {
		return nil, fmt.Errorf("the answers do little or no better than chance: they agree with the fit at %.2f, where guessing gives 0 and %.2f is needed; try a larger model", kappa, least)
	}
	share, chances := guesses(s, answered)
	var trusted []scriptmodel.Answer
	for i, a := range answered {
		if chances[i] < mostDoubt {
			trusted = append(trusted, scriptmodel.Answer{ESD: a.ESD, Position: a.Position, Name: a.name})
		}
	}
	if tooMany(share, len(answered)) || len(trusted) == 0 {
		return nil, fmt.Errorf("about %.0f%% of the answers do no better than chance, which would make the script worse; try a larger model", 100*share)
	}
	return fit.Edit(scriptmodel.Answers(reader, trusted...))
}

type answer struct {
	scriptmodel.Question
	name string
}

// agreement is 1 if the answers group the steps as the fit's events do, and about
// 0 if they are random, all alike or all different. It is the lesser of B-cubed's
// precision and recall, each corrected for chance as Cohen's kappa is.
func agreement(s *script.Script, answered []answer) float64 {
	// few is the weight of a prior, without which a small round's recall is mostly noise.
	const few = 2
	eventOf := map[string]int{"none": script.None}
	for e, event := range s.Events {
		eventOf[text.Key(event.Name)] = e + 1
	}
	type label struct {
		name  string
		event int
	}
	named, inEvent, both := map[string]float64{}, map[int]float64{}, map[label]float64{}
	for _, a := range answered {
		named[text.Key(a.name)]++
		inEvent[a.Event]++
		both[label{text.Key(a.name), a.Event}]++
	}
	var precision, recall struct{ aboveChance, most float64 }
	for _, a := range answered {
		name, n := text.Key(a.name), float64(len(answered))
		sameName, sameEvent, same := named[name]-1, inEvent[a.Event]-1, both[label{name, a.Event}]-1
		if chance := sameName / n; sameEvent > 0 {
			recall.aboveChance, recall.most = recall.aboveChance+same/sameEvent-chance, recall.most+1-chance
		}
		if e, known := eventOf[name]; known { // The event of that name counts as one more step.
			sameName, same = sameName+1, same+numeric.Indicator(e == a.Event)
		}
		chance := (sameEvent + 1/float64(len(s.Events)+1)) / n
		precision.aboveChance, precision.most = precision.aboveChance+same/max(sameName, 1)-chance, precision.most+1-chance
	}
	p := precision.aboveChance / precision.most
	return min(p, (recall.aboveChance+few*p)/(recall.most+few))
}
