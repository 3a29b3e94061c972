package events

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Label is the event of a step.
type Label struct {
	Event int
	// Confidence is the chance that the step means the same as most of its event,
	// or, for None, that it is no event.
	Confidence float64
	// Aside is the chance that a piece of prose is only said beside the events.
	Aside float64
}

// A Judgement adds the probability of each event, and of None, to a step's label.
type Judgement struct {
	Label
	// Alone goes by the step's text, and Chances also by its place and its neighbours.
	Chances, Alone []float64
}

// Labels labels every step of f, which describes the model's own text or one that
// was read in its light. No write-up affects another.
func (m *Model) Labels(f *text.Features) []Label {
	labels, w := make([]Label, 0, len(f.Steps)), m.newWriteUp(f)
	for d := range f.NumESDs() {
		w.label(d)
		for j := range w.steps {
			labels = append(labels, w.steps[j].Label)
		}
	}
	return labels
}

// LabelAll is [Model.Labels] for a text of any size, on so many workers.
func (m *Model) LabelAll(t *text.Text, workers int) (labels []int, confidence []float64) {
	batches := t.Batches()
	parts := make([][]Label, len(batches))
	numeric.InParallel(workers, len(batches), func(b int) { parts[b] = m.Labels(batches[b]().Features()) })
	labels, confidence = make([]int, 0, len(t.Steps)), make([]float64, 0, len(t.Steps))
	for _, part := range parts {
		for _, label := range part {
			labels, confidence = append(labels, label.Event), append(confidence, label.Confidence)
		}
	}
	return labels, confidence
}

// Judge is [Model.Labels] for write-up d, with the probabilities.
func (m *Model) Judge(f *text.Features, d int) []Judgement {
	w := m.newWriteUp(f)
	w.label(d)
	judgements := make([]Judgement, len(w.steps))
	for j, step := range w.steps {
		rows := numeric.Table[float64](2, len(m.events))
		judgements[j] = Judgement{step.Label, rows[0], rows[1]}
		if len(step.matches) == 0 || step.Confidence == 1 {
			rows[0][step.Event], rows[1][step.Event] = 1, 1
			continue
		}
		for k, alone := range step.alone() {
			rows[0][step.matches[k].event], rows[1][step.matches[k].event] = (1-step.none)*step.chances[k], (1-step.none)*alone
		}
		rows[0][None], rows[1][None] = step.none, step.none
	}
	return judgements
}

// A writeUp is the one being labelled.
type writeUp struct {
	*comparer
	usual *usual
	first int
	steps []openStep

	// Working space.
	matches  []match
	chances  []float64
	context  context
	labelled labelled
	rating   rating
}

// An openStep is a step of the write-up being labelled.
type openStep struct {
	Label
	// matches has the events that it may get, and chances their probabilities.
	matches []match
	chances []float64
	// asNone compares it with the fitted steps that have no event.
	asNone match
	// none is the chance that it has no event.
	none float64
	// right is the chance that its label is right, before calibration, if isRated.
	right   float64
	isRated bool
}

func (s *openStep) alone() []float64 {
	scores := make([]float64, len(s.matches))
	for k := range scores {
		scores[k] = s.matches[k].score
	}
	return softmax(scores)
}

func (s *openStep) best() int { return floats.MaxIdx(s.chances) }

func (m *Model) newWriteUp(f *text.Features) *writeUp {
	return &writeUp{comparer: m.newComparer(f)}
}

func (w *writeUp) label(d int) {
	w.rate(d)
	w.calibrate()
}

// rate gives each step of write-up d its event, and the uncalibrated chance that it is right.
func (w *writeUp) rate(d int) {
	w.first = w.of.Starts[d]
	features := w.of.ESD(d)
	w.steps = append(w.steps[:0], make([]openStep, len(features))...)
	// A log needs no more than a look at each activity's event.
	if !slices.ContainsFunc(features, func(step text.StepFeatures) bool { return !step.Activity || len(w.options(&step)) > 1 }) {
		for j := range features {
			w.steps[j].Label = Label{Confidence: 1}
			if options := w.options(&features[j]); len(options) > 0 {
				w.steps[j].Event = options[0]
			}
		}
		return
	}
	w.usual = w.Model.usual()
	w.matches, w.chances = w.matches[:0], w.chances[:0]
	for j := range features {
		if step, from := &w.steps[j], len(w.matches); !features[j].NonAnswer || w.isUsed(&features[j]) {
			w.matches = w.comparer.matches(w.matches, w.first+j)
			w.chances = append(w.chances, make([]float64, len(w.matches)-from)...)
			step.matches, step.chances, step.asNone = w.matches[from:], w.chances[from:], w.compare(&features[j], None)
		}
	}
	w.weighInContext()
	w.conclude(features)
}

// isUsed reports whether a step's text has an event in the fitted text.
func (m *Model) isUsed(step *text.StepFeatures) bool {
	return slices.ContainsFunc(m.usesOf(step), func(u use) bool { return u.event != None })
}

// conclude gives each step its label.
func (w *writeUp) conclude(features []text.StepFeatures) {
	var open []int
	newActivities := 0.0
	for j := range w.steps {
		step, uses := &w.steps[j], w.usesOf(&features[j])
		switch {
		case len(uses) == 1 && uses[0].checked:
			step.Label = Label{Event: uses[0].event, Confidence: 1}
		case len(step.matches) == 0:
			step.Label = Label{Event: None, Confidence: 1}
			newActivities += numeric.Indicator(features[j].Activity && !features[j].NonAnswer)
		case features[j].Activity && len(step.matches) == 1:
			step.Label = Label{Event: step.matches[0].event, Confidence: 1}
		default:
			open = append(open, j)
		}
	}
	w.weighNone(open, newActivities)
	for _, j := range open {
		w.decide(j)
	}
}
