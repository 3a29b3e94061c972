package scriptmodel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Labelled holds new ESDs as a script understands them. It never changes, and
// is safe for concurrent use.
type Labelled struct {
	labels     *script.Labelled
	modelNotes []string
}

// Label gives each step of new ESDs an event of the script, by its words and by
// the steps around it. The result is left as it is, nothing is random, and no
// ESD affects another. Seeds and gold labels in src play no part.
func (r *Result) Label(src corpus.Source) (*Labelled, error) {
	labels, err := r.script().Label(src)
	if err != nil {
		return nil, err
	}
	return &Labelled{labels, r.fit().UnfinishedNotes()}, nil
}

func (l *Labelled) esds() []corpus.ESD { return l.labels.Text.Corpus.ESDs }

// Assignments returns a row for each step, with the columns of
// [Result.Assignments]. A step that is foreign to the script has event 0.
// Confidence is the chance that the step is in the right event.
func (l *Labelled) Assignments() dataframe.DataFrame {
	return l.labels.Assignments().Frame()
}

// Likelihood returns a row for each ESD: esd, log_likelihood, words, unknown,
// per_word.
//
// The log likelihood, in nats, is that of the whole ESD: its number of steps,
// their lengths and their words, summed over the events that they may have.
// Words are the lemmas that the extended model reads, whatever the settings of
// the fit. Unknown counts those that the fitted corpus lacks; they are among the
// words, and are scored as one word. So results for one corpus can be compared,
// and results for different corpora cannot.
func (l *Labelled) Likelihood() dataframe.DataFrame {
	each := l.labels.Likelihoods()
	return script.ESDTable(l.labels.Text.Corpus,
		table.Floats("log_likelihood", func(d int) float64 { return each[d].Log }),
		table.Integers("words", func(d int) int { return each[d].Words }),
		table.Integers("unknown", func(d int) int { return each[d].Unknown }),
		table.Floats("per_word", func(d int) float64 { return each[d].PerWord() })).Frame()
}

// PerWord returns the log likelihood of all the ESDs over their number of
// words, in nats a word: see [Labelled.Likelihood]. Higher is better. It is NaN
// if they have no word.
func (l *Labelled) PerWord() float64 { return l.labels.Likelihood(0, len(l.esds())).PerWord() }

// Notes tell what was skipped, assumed or not understood.
func (l *Labelled) Notes() []string { return slices.Concat(l.modelNotes, l.labels.Text.Notes) }

// String says how much was labelled, and how well the script predicted it.
func (l *Labelled) String() string {
	foreign := 0
	for _, e := range l.labels.Assigned {
		if e == script.None {
			foreign++
		}
	}
	all := l.labels.Likelihood(0, len(l.esds()))
	summary := fmt.Sprintf("Labelled %s of %s, %d foreign to the script.", note.Count(len(l.labels.Assigned), "step"), note.Count(len(l.esds()), "write-up"), foreign)
	if all.Words == 0 {
		return summary
	}
	return fmt.Sprintf("%s\nLog likelihood: %.3f nats a word, over %s, %d unknown.", summary, all.PerWord(), note.Count(all.Words, "word"), all.Unknown)
}

// Missing returns the events that each ESD may have left out, the likeliest
// first: esd, event, name, probability, realization, after, nothing_missing.
//
// Nothing_missing is the probability that it lacks no event that it needs. Probability is that
// this is the event, if one was left out: it is high for a usual event that the
// ESD has a gap for. Realization is the probability that any ESD has the event.
// After is the position that it would follow, or 0 if it would come first.
func (l *Labelled) Missing() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("event"), table.Text("name"), table.Float("probability"), table.Float("realization"),
		table.Int("after"), table.Float("nothing_missing"))
	for d, esd := range l.esds() {
		found := l.labels.Findings()[d]
		for _, gap := range found.Gaps {
			event := l.labels.Script.Events[gap.Event-1]
			rows.Add(esd.ID, gap.Event, event.Name, gap.Probability, event.Realization.Value, after(esd, gap.After), found.Whole)
		}
	}
	return rows.Frame()
}

// after is the position of the last of so many steps. Before the first it is 0,
// or one less than the first position if that is not positive.
func after(esd corpus.ESD, steps int) int {
	if steps == 0 {
		return min(0, esd.Position(0)-1)
	}
	return esd.Position(steps - 1)
}

// Next takes each ESD for unfinished, and returns what may come next, the
// likeliest first: esd, event, name, probability. Event 0, named "(end)", is
// that nothing does. An ESD's probabilities sum to 1.
func (l *Labelled) Next() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("event"), table.Text("name"), table.Float("probability"))
	for d, esd := range l.esds() {
		for _, next := range l.labels.Next(d) {
			rows.Add(esd.ID, next.Event, cmp.Or(l.labels.Script.Name(next.Event), "(end)"), next.Probability)
		}
	}
	return rows.Frame()
}

// Unusual returns the steps that do not fit the script:
// esd, position, text, event, name, reason, probability, other.
//
// The reason "foreign" is that the step has no event, with that probability.
// "Too early" and "too late" are that, by its words, it belongs after or before
// the step at the position other. Probability is then that it is out of place.
// Where steps clash, the one that clashes most is blamed, and of just two, the earlier.
func (l *Labelled) Unusual() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("event"), table.Text("name"),
		table.Text("reason"), table.Float("probability"), table.Int("other"))
	for d, esd := range l.esds() {
		for _, odd := range l.labels.Findings()[d].Odd {
			var other any
			if odd.Other != odd.Place {
				other = esd.Position(odd.Other)
			}
			rows.Add(esd.ID, esd.Position(odd.Place), esd.Steps[odd.Place].Text, odd.Event, l.labels.Script.Name(odd.Event), odd.Reason, odd.Probability, other)
		}
	}
	return rows.Frame()
}

// Relate tells how a typed step stands to each of some others, by their words
// alone. It returns a row for each other step:
//
//	step, other
//	same           the probability that they are one event
//	before, after  that they are two, and step comes before, or after, other
//	foreign        that either is no event of the script; the four sum to 1
//	event, name, other_event, other_name  their likeliest events
func (r *Result) Relate(step string, others ...string) (dataframe.DataFrame, error) {
	s := r.script()
	relations, err := s.Relate(step, others)
	if len(others) == 0 {
		err = errors.New("give at least two steps to relate")
	}
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("step"), table.Text("other"), table.Float("same"), table.Float("before"), table.Float("after"), table.Float("foreign"),
		table.Int("event"), table.Text("name"), table.Int("other_event"), table.Text("other_name"))
	for j, to := range relations {
		rows.Add(step, others[j], to.Same, to.Before, to.After, to.Foreign, to.Event, s.Name(to.Event), to.Other, s.Name(to.Other))
	}
	return rows.Frame(), nil
}

// Reorder puts the steps of each ESD in the order that the script expects,
// whatever order they are given in: esd, position, text, event, name, given.
// Given is the position that the step had, and event its likeliest by its words.
func (r *Result) Reorder(src corpus.Source) (dataframe.DataFrame, error) {
	t, ordered, err := r.script().Reorder(src)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("event"), table.Text("name"), table.Int("given"))
	for d, esd := range t.Corpus.ESDs {
		for place, step := range ordered[d] {
			rows.Add(esd.ID, esd.Position(place), esd.Steps[step.Place].Text, step.Event, r.script().Name(step.Event), esd.Position(step.Place))
		}
	}
	return rows.Frame(), nil
}
