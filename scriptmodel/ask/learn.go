package ask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// leastAgreement parts readers who help from those who guess: see BenchmarkNoisyReaders.
const leastAgreement = 0.1

var errNoQuestions = errors.New("there is nothing to ask: every step has an answer, or is an activity of a log")

// learn edits the fit by the names that a model gave, of which "" is no answer,
// unless they are too few or no better than chance.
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
	s := script.Of(fit)
	if kappa := agreement(s, answered); kappa < leastAgreement {
		return nil, fmt.Errorf("the answers do no better than chance: they agree with the fit at %.2f, where guessing gives 0 and %.2f is needed; try a larger model", kappa, leastAgreement)
	}
	return fit.Edit(scriptmodel.Answers(scriptmodel.Reader{Name: model, Model: true}, plausible(s, answered)...))
}

type answer struct {
	scriptmodel.Question
	name string
}

// plausible leaves out each answer that names a known event which is not among the
// step's likely ones, unless another step of its event got that name too. Most of a
// model's slips are such, and a wrong answer costs more than a right one gains.
func plausible(s *script.Script, answered []answer) (kept []scriptmodel.Answer) {
	for i, a := range answered {
		same := func(name string) bool { return text.Key(name) == text.Key(a.name) }
		if !slices.ContainsFunc(s.Events, func(e script.Event) bool { return same(e.Name) }) || same(s.Name(a.Event)) ||
			slices.ContainsFunc(a.Likely, func(c scriptmodel.Choice) bool { return same(c.Name) }) ||
			slices.ContainsFunc(slices.Concat(answered[:i], answered[i+1:]), func(b answer) bool { return b.Event == a.Event && same(b.name) }) {
			kept = append(kept, scriptmodel.Answer{ESD: a.ESD, Position: a.Position, Name: a.name})
		}
	}
	return kept
}

// agreement is 1 if the answers group the steps as the fit's events do, and about
// 0 if they are random, all alike or all different, like Cohen's kappa.
//
// A step's peers are the others with its answer, and the event that has that
// name. It earns the share of them that are in its event, and chance would give
// it that event's share of the other steps.
func agreement(s *script.Script, answered []answer) float64 {
	type label struct {
		name  string
		event int
	}
	named, both, inEvent := map[string]float64{}, map[label]float64{}, map[int]float64{}
	add := func(name string, event int) {
		named[text.Key(name)]++
		both[label{text.Key(name), event}]++
	}
	add("none", script.None)
	for e, event := range s.Events {
		add(event.Name, e+1)
	}
	for _, a := range answered {
		add(a.name, a.Event)
		inEvent[a.Event]++
	}
	earned, chance, n := 0.0, 0.0, float64(len(answered))
	for _, a := range answered {
		name := text.Key(a.name)
		earned += (both[label{name, a.Event}] - 1) / max(named[name]-1, 1)
		chance += (inEvent[a.Event] - 1 + 1/float64(len(s.Events)+1)) / n
	}
	return (earned - chance) / (n - chance)
}
