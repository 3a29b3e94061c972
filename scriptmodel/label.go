package scriptmodel

import (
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
	return &Labelled{labels, r.unfinishedNotes()}, nil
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
