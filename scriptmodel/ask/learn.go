package ask

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// leastAgreement parts readers who help from those who guess: see BenchmarkNoisyReaders.
const leastAgreement = 0.1

var errNoQuestions = errors.New("there is nothing to ask: every step has an answer, or is an activity of a log")

// learn edits the fit by the names that a model gave, of which "" is no answer,
// unless they are too few or no better than chance.
func learn(fit *scriptmodel.Result, model string, questions []scriptmodel.Question, names []string) (*scriptmodel.Result, error) {
	var answers []scriptmodel.Answer
	var events []int
	for i, q := range questions {
		if names[i] != "" {
			answers, events = append(answers, scriptmodel.Answer{ESD: q.ESD, Position: q.Position, Name: names[i]}), append(events, q.Event)
		}
	}
	if 2*len(answers) < len(questions) {
		return nil, fmt.Errorf("only %d of %d steps got an answer that can be used", len(answers), len(questions))
	}
	if kappa := agreement(script.Of(fit), answers, events); kappa < leastAgreement {
		return nil, fmt.Errorf("the answers do no better than chance: they agree with the fit at %.2f, where guessing gives 0 and %.2f is needed; try a larger model", kappa, leastAgreement)
	}
	return fit.Edit(scriptmodel.Answers(scriptmodel.Reader{Name: model, Model: true}, answers...))
}

// agreement is 1 if the answers group the steps as the fit's events do, and about
// 0 if they are random, all alike or all different, like Cohen's kappa.
//
// A step's peers are the others with its answer, and the event that has that
// name. It earns the share of them that are in its event, and chance would give
// it that event's share of the other steps.
func agreement(s *script.Script, answers []scriptmodel.Answer, events []int) float64 {
	type label struct {
		name  string
		event int
	}
	named, both, inEvent := map[string]float64{}, map[label]float64{}, map[int]float64{}
	add := func(name string, event int) {
		named[strings.ToLower(name)]++
		both[label{strings.ToLower(name), event}]++
	}
	add("none", script.None)
	for e, event := range s.Events {
		add(event.Name, e+1)
	}
	for i, answer := range answers {
		add(answer.Name, events[i])
		inEvent[events[i]]++
	}
	earned, chance, n := 0.0, 0.0, float64(len(answers))
	for i, answer := range answers {
		name := strings.ToLower(answer.Name)
		earned += (both[label{name, events[i]}] - 1) / max(named[name]-1, 1)
		chance += (inEvent[events[i]] - 1 + 1/float64(len(s.Events)+1)) / n
	}
	return (earned - chance) / (n - chance)
}
