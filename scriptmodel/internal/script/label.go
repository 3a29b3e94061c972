package script

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Model returns the event model of the script's labels. It is made on first use,
// from the sample of a large corpus.
func (s *Script) Model() *events.Model {
	s.modelOnce.Do(func() {
		checked := make([]bool, len(s.Assigned))
		for _, i := range s.Checked {
			checked[i] = true
		}
		l := events.Labels{Events: text.OfSample(s.Text, s.Assigned), Count: len(s.Events), CoAssignment: s.CoAssignment}
		for i, is := range text.OfSample(s.Text, checked) {
			if is {
				l.Checked = append(l.Checked, i)
			}
		}
		s.model = events.New(s.Text.Sample().Features(), l)
	})
	return s.model
}

// Labelled holds new ESDs as a script understands them. Its fields are for reading.
type Labelled struct {
	Script *Script
	Text   *text.Text
	// Assigned is each step's likeliest event, and Confidence the chance that it is right.
	Assigned   []int
	Confidence []float64

	findingsOnce sync.Once
	findings     []Findings
}

// Label gives each step of new ESDs an event, by its text and by the steps
// around it. Nothing is random, and no ESD affects another.
func (s *Script) Label(src corpus.Source) (*Labelled, error) {
	t, err := s.Text.ReadNew(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	l := &Labelled{Script: s, Text: t}
	l.Assigned, l.Confidence = s.Model().LabelAll(t, 0)
	return l, nil
}

// A verdict is all that the event model makes of one ESD.
type verdict struct {
	steps  []text.StepFeatures
	labels []int
	// chances holds the probability of each label for each step, and alone the same
	// by its text alone.
	chances, alone [][]float64
	odd            []Oddity
}

func (s *Script) judge(t *text.Text, esd int) verdict {
	v := verdict{steps: t.Features().ESD(esd)}
	for _, j := range s.Model().Judge(t.Features(), esd) {
		v.labels, v.chances, v.alone = append(v.labels, j.Event), append(v.chances, j.Chances), append(v.alone, j.Alone)
	}
	return v
}

// next returns the probability of each event coming next, and at None that of the end.
func (l *Labelled) next(esd int) []float64 {
	p, evidence := l.Script.predictor(), l.Script.judge(l.Text, esd).alone
	for _, row := range evidence {
		floats.Div(row, p.prior)
		for e, ratio := range row {
			row[e] = math.Log(ratio)
		}
	}
	return p.order.infer(evidence).Next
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

// Likelihood is that of the ESDs from first up to but not including last. It is of
// the content words alone, so that it is a probability, and of the same words for
// every script of a corpus.
func (l *Labelled) Likelihood(first, last int) Likelihood {
	var sum Likelihood
	p := l.Script.predictor()
	for d := first; d < last; d++ {
		var logs [][]float64
		for _, step := range l.Text.Features().ESD(d) {
			logs = append(logs, p.words.logStep(step.Content))
			for _, word := range step.Content {
				if sum.Words++; word == text.Unknown {
					sum.Unknown++
				}
			}
		}
		sum.Log += p.order.infer(logs).LogLikelihood
	}
	return sum
}
