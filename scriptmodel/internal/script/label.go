package script

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// labelFocus is the same for every script, since likelihoods can be compared
// only if they are of the same words.
const labelFocus = text.ContentWords

// An oracle is what a script needs to answer questions. It is made on first use.
type oracle struct {
	*predictor
	vocabulary *text.Vocabulary
	// before is Precedes by label, with 0 for foreign steps and for one event.
	before *mat.Dense
}

func (s *Script) oracle() *oracle {
	s.once.Do(func() {
		// Not every script numbers its events in an order that its ESDs bear out.
		order := s.tally.bestOrder()
		o := &oracle{vocabulary: s.Text.Vocabulary(labelFocus), before: mat.NewDense(len(order)+1, len(order)+1, nil)}
		for a := range order {
			order[a]++
			for b := range a {
				precedes := s.tally.precedes(a, b)
				o.before.Set(a+1, b+1, precedes)
				o.before.Set(b+1, a+1, 1-precedes)
			}
		}
		o.predictor = newPredictor(lessons{Steps: o.encode(s.Text), Labels: s.Sequences(), Order: order, Words: len(o.vocabulary.Words)})
		s.learned = o
	})
	return s.learned
}

func (o *oracle) encode(t *text.Text) [][]bag {
	steps := make([]bag, len(t.Steps))
	for i, step := range t.Steps {
		for _, word := range step.Words(labelFocus) {
			id, known := o.vocabulary.Find(word)
			if !known {
				id = unknownWord
			}
			steps[i] = append(steps[i], id)
		}
	}
	return text.ByESD(t, steps)
}

// Labelled holds new ESDs as a script understands them. Its fields are for reading.
type Labelled struct {
	Script *Script
	Text   *text.Text
	// Assigned is each step's likeliest event, and Confidence its probability.
	Assigned   []int
	Confidence []float64

	// These are by ESD.
	steps      [][]bag
	posteriors []posterior
}

// Label gives each step of new ESDs an event, by its words and by the steps
// around it. Nothing is random, and no ESD affects another.
func (s *Script) Label(src corpus.Source) (*Labelled, error) {
	t, err := s.Text.ReadNew(src, labelFocus)
	if err != nil {
		return nil, err
	}
	o := s.oracle()
	l := &Labelled{Script: s, Text: t, steps: o.encode(t)}
	for _, steps := range l.steps {
		post := o.infer(steps)
		l.posteriors = append(l.posteriors, post)
		l.Assigned, l.Confidence = append(l.Assigned, post.Labels...), append(l.Confidence, post.Confidence...)
	}
	return l, nil
}

// A Likelihood is the log probability of some ESDs, with their number of words
// and of words that the script's corpus lacks.
type Likelihood struct {
	Log            float64
	Words, Unknown int
}

// PerWord is in nats a word, and NaN without words.
func (l Likelihood) PerWord() float64 {
	if l.Words == 0 {
		return math.NaN()
	}
	return l.Log / float64(l.Words)
}

// Likelihood is that of the ESDs from first up to but not including last.
func (l *Labelled) Likelihood(first, last int) Likelihood {
	var sum Likelihood
	for d := first; d < last; d++ {
		sum.Log += l.posteriors[d].LogLikelihood
		for _, word := range slices.Concat(l.steps[d]...) {
			if sum.Words++; word == unknownWord {
				sum.Unknown++
			}
		}
	}
	return sum
}
