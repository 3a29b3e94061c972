package script

import (
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Labelled holds new ESDs as a script understands them. Its fields are for reading.
type Labelled struct {
	Script *Script
	Text   *text.Text
	// Assigned is each step's likeliest event, and Confidence the chance that it is right.
	Assigned   []int
	Confidence []float64

	esds []verdict
}

// Label gives each step of new ESDs an event, by its words and by the steps
// around it. Nothing is random, and no ESD affects another.
func (s *Script) Label(src corpus.Source) (*Labelled, error) {
	t, err := s.Text.ReadNew(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	o := s.oracle()
	l := &Labelled{Script: s, Text: t}
	for _, steps := range o.encode(t) {
		v := o.judge(steps)
		l.esds = append(l.esds, v)
		l.Assigned, l.Confidence = append(l.Assigned, v.labels...), append(l.Confidence, v.confidence...)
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
		sum.Log += l.esds[d].logLikelihood()
		for _, step := range l.esds[d].steps {
			for _, word := range step.words[content] {
				if sum.Words++; word == unknownWord {
					sum.Unknown++
				}
			}
		}
	}
	return sum
}
