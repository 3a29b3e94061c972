package script

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Model returns the event model of the script's labels. It is made on first use,
// from the sample of a large corpus.
func (s *Script) Model() *events.Model {
	return Memo(s, "model", func() *events.Model {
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
		return events.New(s.Text.Sample().Features(), l)
	})
}

// An utterance is a step's text, with who says it.
type utterance struct {
	speaker, key string
	activity     bool
}

func utteranceOf(t *text.Text, step *corpus.Step) utterance {
	return utterance{t.Speaker(step), text.Key(step.Text), t.IsActivity(step)}
}

// correctedWordings returns the event of each checked wording whose steps all agree.
// The model has that rule too, but of a large corpus it knows only the sample.
func (s *Script) correctedWordings() map[utterance]int {
	if len(s.Text.Sampled) == 0 || len(s.Checked) == 0 {
		return nil
	}
	corrected, steps := map[utterance]int{}, slices.Collect(s.Text.All())
	for _, i := range s.Checked {
		corrected[utteranceOf(s.Text, steps[i].Step)] = s.Assigned[i]
	}
	for i, at := range steps {
		if w := utteranceOf(s.Text, at.Step); corrected[w] != s.Assigned[i] {
			delete(corrected, w)
		}
	}
	return corrected
}

// correction returns the event that a user gave a step's wording.
func (s *Script) correction(t *text.Text, step *corpus.Step) (event int, ok bool) {
	corrected := Memo(s, "corrected", s.correctedWordings)
	if len(corrected) > 0 {
		event, ok = corrected[utteranceOf(t, step)]
	}
	return event, ok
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
	for at := range t.All() {
		if e, ok := s.correction(t, at.Step); ok {
			l.Assigned[at.Index], l.Confidence[at.Index] = e, 1
		}
	}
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
	for place, j := range s.Model().Judge(t.Features(), esd) {
		if e, ok := s.correction(t, &t.Corpus.ESDs[esd].Steps[place]); ok {
			certain := make([]float64, len(j.Chances))
			certain[e] = 1
			j.Event, j.Chances = e, certain
		}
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
