package scriptmodel

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Reader is who answers questions or names events: a Name, and whether it is
// that of a language Model. Outputs call a model's work model-labelled.
type Reader = script.Reader

// A Question asks which event a step is.
type Question struct {
	ESD           string
	Position      int
	Text, Speaker string
	// Steps are all those of its write-up, and Steps[Index] is the one asked about.
	Steps []corpus.Step
	Index int
	// Event is the step's event now, or 0 for none.
	Event int
	// Likely holds a few events that it may be, the likeliest first.
	Likely []Choice
}

// A Choice is an Event, with its Name and the Probability that it is the answer.
type Choice struct {
	Event       int
	Name        string
	Probability float64
}

// Questions returns up to n steps whose answers would tell most about the others,
// best first. None has been answered, and none is an activity of a log.
func (r *Result) Questions(n int) (questions []Question) {
	s := r.script()
	if r.checks.Evidence.Log {
		return nil
	}
	for _, at := range edit.Review(s, n) {
		q := Question{ESD: at.ID, Position: at.Position, Text: at.Step.Text, Speaker: at.Step.Speaker, Index: at.Place, Event: s.Assigned[at.Index]}
		for _, step := range s.Text.Corpus.ESDs[at.ESD].Steps {
			q.Steps = append(q.Steps, corpus.Step{Text: step.Text, Speaker: step.Speaker})
		}
		if q.Event != script.None {
			q.Likely = []Choice{{q.Event, s.Name(q.Event), 1}}
		}
		questions = append(questions, q)
	}
	return questions
}

// An Answer names the event of a step, in the reader's own words. One name is one
// event, and "none" is no event.
type Answer struct {
	ESD      string
	Position int
	Name     string
}

// Answers returns an edit that learns from a reader's answers. The events take
// the answers' names, and may be merged, split or added to suit them. Once the
// edit is made, its field Changed is the share of steps that changed their event.
func Answers(by Reader, answers ...Answer) Edit {
	e, index := Edit{Kind: edit.Correct, By: by}, map[string]int{}
	for _, a := range answers {
		if strings.EqualFold(a.Name, "none") {
			a.Name = ""
		}
		if _, ok := index[a.Name]; !ok {
			index[a.Name], e.Events = len(e.Events), append(e.Events, edit.Event{Name: a.Name})
		}
		e.Steps = append(e.Steps, edit.Step{ESD: a.ESD, Position: a.Position, To: index[a.Name]})
	}
	return e
}

// Describe gives an event a name and a sentence about it, on behalf of a reader.
// Either may be empty. A model's name does not replace a person's.
func Describe[E int | string](by Reader, event E, name, description string) Edit {
	return Edit{Kind: edit.Rename, By: by, Events: pointTo(event), Name: name, Description: description}
}
