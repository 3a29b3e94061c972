package events

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

const (
	// AsideAbove is the chance at which a piece of prose is taken for no event. It
	// is over a half, since losing a step of an event does more harm than keeping an aside.
	AsideAbove = 0.7
	// StrayChance is about the share of the steps that a fit leaves out to which
	// people too give no event.
	StrayChance = 0.4
	// These are the prior chances that a step is foreign, that a write-up tells of another
	// task altogether, and that a step of such a write-up resembles no event.
	foreignShare, otherTaskShare, otherTaskForeign = 0.1, 0.05, 0.8
)

// weighNone sets the chances that steps are asides, and that they are foreign: on their
// own, or because the write-up tells of another task.
func (w *writeUp) weighNone(open []int, newActivities float64) {
	otherTask := numeric.Logit(otherTaskShare) + newActivities*math.Log(otherTaskForeign/foreignShare)
	for _, j := range open {
		step := &w.steps[j]
		l, about := w.describe(j)
		if l.Aside > 0 {
			step.Aside = numeric.Logistic(w.aside.Score(l, about))
		}
		// The regression gives the log of how much likelier such a step is if it is foreign.
		logRatio := w.foreign.Score(l, about)
		step.none = numeric.Logistic(numeric.Logit(foreignShare) + logRatio)
		otherTask += (1 - step.Aside) * math.Log((1-otherTaskForeign+otherTaskForeign*math.Exp(logRatio))/(1-foreignShare+foreignShare*math.Exp(logRatio)))
	}
	for _, j := range open {
		w.steps[j].none += (1 - w.steps[j].none) * numeric.Logistic(otherTask)
	}
}

var asideFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "aside by grammar", Value: func(l *labelled) float64 { return boundedLogit(l.Aside) }},
	{Name: "its event is one by grammar", Value: func(l *labelled) float64 { return boundedLogit(l.event.aside) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words }},
	{Name: "meaning", Value: func(l *labelled) float64 { return l.best.meaning*l.best.explained - l.corpus.meaning }},
	{Name: "meaning of asides", Value: func(l *labelled) float64 { return l.asNone.meaning * l.best.explained }},
	{Name: "chance", Value: func(l *labelled) float64 { return boundedLogit(l.chance) }},
	{Name: "chains agree on the event", Value: func(l *labelled) float64 { return l.best.cohesion }},
	{Name: "spread of its place", Value: func(l *labelled) float64 { return l.event.logSpread }},
}

var foreignFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "known words", Value: func(l *labelled) float64 { return l.Known - l.corpus.known }},
	{Name: "no known word", Value: func(l *labelled) float64 { return numeric.Indicator(l.Known == 0) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words - l.corpus.words }},
	{Name: "meaning", Value: func(l *labelled) float64 { return l.best.meaning*l.best.explained - l.corpus.meaning }},
	{Name: "chance", Value: func(l *labelled) float64 { return boundedLogit(l.chance) }},
	{Name: "corpus's known words", Value: func(l *labelled) float64 { return l.corpus.known }},
}
