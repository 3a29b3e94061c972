package events

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

const (
	// guessMargin allows for another likely event that means the same.
	guessMargin = 0.1
	// surest keeps 1 for the labels that are given.
	surest = 0.999
)

// A labelled step has its best event, with all that speaks for and against it.
type labelled struct {
	*text.StepFeatures
	best, asNone *match
	event        *usualEvent
	corpus       *usual
	// chance is the event's probability in context.
	chance float64
	// isNew tells that the fitted text lacks its wording.
	isNew bool
}

func (w *writeUp) describe(j int) (*labelled, weights.Case) {
	step := &w.steps[j]
	best := step.best()
	w.labelled = labelled{
		StepFeatures: &w.of.Steps[w.first+j], best: &step.matches[best], asNone: &step.asNone, event: &w.usual.events[step.matches[best].event],
		corpus: w.usual, chance: step.chances[best],
		isNew: w.of.Steps[w.first+j].Wording == text.Unknown,
	}
	return &w.labelled, weights.Case{Labels: w.labels.Events, Step: w.first + j, Event: w.labelled.best.event}
}

// decide labels step j. A text that the fit has met has no event if it mostly had none
// there; a new one has none if it is an aside or foreign.
func (w *writeUp) decide(j int) {
	step := &w.steps[j]
	l, about := w.describe(j)
	switch chance := max(step.Aside, step.none); {
	case !l.isNew && step.asNone.wording > 0.5:
		step.none, step.Confidence = 1, max(chance, StrayChance)
	case l.isNew && (step.Aside > AsideAbove || step.none > 0.5):
		step.none, step.Confidence = chance, chance
	default:
		step.Event, step.none = l.best.event, numeric.Indicator(l.isNew)*step.none
		// A step that is alone in its event has nothing to agree with, and a confidence of 0.
		if step.isRated = l.best.others > 0; step.isRated {
			step.right = numeric.Logistic(w.confidence.Score(l, about))
		}
	}
	step.Confidence = min(step.Confidence, surest)
}

func one(*labelled) float64 { return 1 }

var confidenceFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "chance", Value: func(l *labelled) float64 { return boundedLogit(l.chance) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words }},
	{Name: "meaning, cubed", Value: func(l *labelled) float64 { return l.best.meaning * l.best.meaning * l.best.meaning * l.best.explained }},
	{Name: "not English", Value: func(l *labelled) float64 { return numeric.Indicator(l.Plain) }},
	{Name: "new wording", Value: func(l *labelled) float64 { return numeric.Indicator(l.isNew) }},
	// A script of few write-ups lacks events that new ones have.
	{Name: "new wording, for few write-ups", Value: func(l *labelled) float64 { return numeric.Indicator(l.isNew) / max(l.corpus.esds, 5) }},

	{Name: "chains agree on the event", Value: func(l *labelled) float64 { return l.best.cohesion }},
	// An event that is in most write-ups, or often repeated, may be two.
	{Name: "share of write-ups", Value: func(l *labelled) float64 { return l.event.logShare }},
	{Name: "steps in a write-up", Value: func(l *labelled) float64 { return l.event.logStepsPerESD }},
	{Name: "size", Value: func(l *labelled) float64 { return min(l.best.logSize, math.Log(50)) }},
	{Name: "smallness", Value: func(l *labelled) float64 { return 1 / (l.best.others + 1) }},

	{Name: "corpus's agreement of chains", Value: func(l *labelled) float64 { return l.corpus.cohesion }},
	{Name: "corpus's prose", Value: func(l *labelled) float64 { return l.corpus.prose }},
	{Name: "corpus's asides", Value: func(l *labelled) float64 { return l.corpus.aside }},
}
