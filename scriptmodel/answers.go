package scriptmodel

import (
	"cmp"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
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
	for _, at := range s.Text.Locate(edit.Questions(s, n)) {
		q := Question{ESD: at.ID, Position: at.Position, Text: at.Step.Text, Speaker: at.Step.Speaker, Index: at.Place, Event: s.Assigned[at.Index], Likely: likely(s, at)}
		for _, step := range s.Text.Corpus.ESDs[at.ESD].Steps {
			q.Steps = append(q.Steps, corpus.Step{Text: step.Text, Speaker: step.Speaker})
		}
		questions = append(questions, q)
	}
	return questions
}

// likely returns the likeliest of the events that a step may have.
func likely(s *script.Script, at text.At) (choices []Choice) {
	const most = 5
	m, f, esd := s.Model(), s.Text.Sample().Features(), at.ESD
	if len(s.Text.Sampled) > 0 {
		esd = slices.Index(s.Text.Sampled, esd)
	}
	for e, chance := range m.Judge(f, esd)[at.Place].Chances {
		if e != script.None && m.Admits(&f.Steps[f.Starts[esd]+at.Place], e) {
			choices = append(choices, Choice{e, s.Name(e), chance})
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Probability, a.Probability) })
	return choices[:min(most, len(choices))]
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
	e := Edit{Kind: edit.Answer, By: by}
	for _, a := range answers {
		e.Answers = append(e.Answers, edit.Step{ESD: a.ESD, Position: a.Position, Name: a.Name})
	}
	return e
}

// Describe gives an event a name and a sentence about it, on behalf of a reader.
// Either may be empty. A model's name does not replace a person's.
func Describe[E int | string](by Reader, event E, name, description string) Edit {
	return Edit{Kind: edit.Rename, By: by, Events: pointTo(event), Name: name, Description: description}
}

// Review returns [Result.Questions] as a table to fill in and give to
// [Result.Corrections]. It has the columns of [Result.Assignments], an empty
// column answer, and the steps before and after.
func (r *Result) Review(n int) dataframe.DataFrame { return edit.Review(r.script(), n).Frame() }

// ReviewPairs returns up to n pairs of events that may be one, the likeliest
// first: event, other, name, other_name, probability, esds. Esds counts the
// write-ups that have both, which speak against a merge. A log has no pairs.
func (r *Result) ReviewPairs(n int) dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Int("other"), table.Text("name"), table.Text("other_name"), table.Float("probability"), table.Int("esds"))
	s := r.script()
	pairs := edit.Pairs(s)
	for _, p := range pairs[:min(max(n, 0), len(pairs))] {
		rows.Add(p.Event, p.Other, s.Name(p.Event), s.Name(p.Other), p.Probability, s.Together(p.Event, p.Other))
	}
	return rows.Frame()
}
