package scriptmodel

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

// Labelled holds new ESDs as a script understands them. It never changes, and
// is safe for concurrent use.
type Labelled struct {
	result *Result
	text   *text
	// These are by ESD.
	steps      [][]infer.Step
	posteriors []infer.Posterior
}

// Label gives each step of new ESDs an event of the script, by its words and by
// the steps around it. The result is left as it is, nothing is random, and no
// ESD affects another. Seeds and gold labels in src play no part.
func (r *Result) Label(src corpus.Source) (*Labelled, error) {
	c, err := reading.Load(src)
	if err != nil {
		return nil, err
	}
	p := r.predictor()
	l := &Labelled{result: r}
	l.text, l.steps = p.read(c)
	for _, steps := range l.steps {
		l.posteriors = append(l.posteriors, p.model.Infer(steps))
	}
	return l, nil
}

// Assignments returns a row for each step, with the columns of
// [Result.Assignments]. A step that is foreign to the script has event 0.
// Confidence is the probability of the step's event given its whole ESD.
func (l *Labelled) Assignments() dataframe.DataFrame {
	var events []int
	var confidence []float64
	for _, post := range l.posteriors {
		events, confidence = append(events, post.Labels...), append(confidence, post.Confidence...)
	}
	return l.result.script.assignments(l.text, events, confidence)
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
	rows := table.New(table.Text("esd"), table.Float("log_likelihood"), table.Int("words"), table.Int("unknown"), table.Float("per_word"))
	for d, post := range l.posteriors {
		words, unknown := countUnknown(l.steps[d])
		rows.Add(l.text.Corpus.ESDs[d].ID, post.LogLikelihood, words, unknown, perWord(post.LogLikelihood, words))
	}
	return rows.Frame()
}

// PerWord returns the log likelihood of all the ESDs over their number of
// words, in nats a word: see [Labelled.Likelihood]. Higher is better. It is NaN
// if they have no word.
func (l *Labelled) PerWord() float64 {
	sum := 0.0
	for _, post := range l.posteriors {
		sum += post.LogLikelihood
	}
	words, _ := countUnknown(slices.Concat(l.steps...))
	return perWord(sum, words)
}

// Notes tell what was skipped, assumed or not understood.
func (l *Labelled) Notes() []string { return slices.Clone(l.text.Notes) }

// String says how much was labelled, and how well the script predicted it.
func (l *Labelled) String() string {
	foreign := 0
	for _, post := range l.posteriors {
		for _, e := range post.Labels {
			if e == infer.Foreign {
				foreign++
			}
		}
	}
	words, unknown := countUnknown(slices.Concat(l.steps...))
	summary := fmt.Sprintf("Labelled %s of %s, %d foreign to the script.", plural.Count(len(l.text.Steps), "step"), plural.Count(len(l.steps), "write-up"), foreign)
	if words == 0 {
		return summary
	}
	return fmt.Sprintf("%s\nLog likelihood: %.3f nats a word, over %s, %d unknown.", summary, l.PerWord(), plural.Count(words, "word"), unknown)
}

func countUnknown(steps []infer.Step) (words, unknown int) {
	for _, step := range steps {
		for _, word := range step {
			if words++; word == infer.Unknown {
				unknown++
			}
		}
	}
	return words, unknown
}

func perWord(logLikelihood float64, words int) float64 {
	if words == 0 {
		return math.NaN()
	}
	return logLikelihood / float64(words)
}
