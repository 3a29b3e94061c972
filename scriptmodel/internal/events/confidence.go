package events

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

const (
	// AsideAbove is the chance at which a piece of prose is taken for no event. It
	// is over a half, since losing a step of an event does more harm than keeping an aside.
	AsideAbove = 0.7
	// StrayChance is about the share of the steps that a fit leaves out to which
	// people too give no event.
	StrayChance = 0.4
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
	// chance and alone are the event's probability in context, and by the text alone.
	chance, alone float64
	// whole is the mean over the steps of its write-up.
	whole familiarity
	// isNew tells that the fitted text lacks its wording.
	isNew bool
}

// A familiarity tells how well steps are matched by their best events.
type familiarity struct{ known, words, meaning float64 }

func (f *familiarity) add(step *text.StepFeatures, best *match, weight float64) {
	f.known += weight * step.Known
	f.words += weight * best.words
	f.meaning += weight * best.meaning * best.worth
}

func (w *writeUp) familiarity(features []text.StepFeatures) (whole familiarity) {
	// The corpus stands in for one more step, and for those that are surely asides.
	steps := 1.0
	for j := range w.steps {
		steps += numeric.Indicator(len(w.steps[j].matches) > 0) * (1 - features[j].Aside)
	}
	whole = familiarity{w.usual.known / steps, w.usual.words / steps, w.usual.meaning / steps}
	for j := range w.steps {
		if step := &w.steps[j]; len(step.matches) > 0 {
			whole.add(&features[j], &step.matches[step.best()], (1-features[j].Aside)/steps)
		}
	}
	return whole
}

func (w *writeUp) describe(j int, whole familiarity) {
	step := &w.steps[j]
	best := step.best()
	w.labelled = labelled{
		StepFeatures: &w.of.Steps[w.first+j], best: &step.matches[best], asNone: &step.asNone, event: &w.usual.events[step.matches[best].event],
		corpus: w.usual, chance: step.chances[best], alone: step.alone()[best], whole: whole,
		isNew: w.of.Steps[w.first+j].Wording == text.Unknown,
	}
}

// decide labels the step just described. A text that the fit has met has no event
// if it mostly had none there; a new one has none if it is an aside or foreign.
func (w *writeUp) decide(j int) {
	step, l, met := &w.steps[j], &w.labelled, !w.labelled.isNew
	about := weights.Case{Labels: w.labels.Events, Step: w.first + j, Event: l.best.event}
	if l.Aside > 0 {
		step.Aside = numeric.Logistic(w.aside.Score(l, about))
	}
	foreign := numeric.Logistic(w.foreign.Score(l, about))
	switch {
	case met && step.asNone.wording > 0.5:
		step.none, step.Confidence = 1, max(step.Aside, foreign, StrayChance)
	case !met && (step.Aside > AsideAbove || foreign > 0.5):
		step.none, step.Confidence = max(step.Aside, foreign), max(step.Aside, foreign)
	default:
		step.Event, step.none = l.best.event, numeric.Indicator(!met)*foreign
		// However sound the event, a guess stays a guess.
		step.Confidence = min(numeric.Logistic(w.confidence.Score(l, about)), l.chance+guessMargin)
		if l.best.others == 0 { // It has nothing to agree with but itself.
			step.Confidence = 0
		}
	}
	step.Confidence = min(step.Confidence, surest)
}

func one(*labelled) float64 { return 1 }

var asideFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "aside by grammar", Value: func(l *labelled) float64 { return boundedLogit(l.Aside) }},
	{Name: "its event is one by grammar", Value: func(l *labelled) float64 { return boundedLogit(l.event.aside) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words }},
	{Name: "meaning", Value: func(l *labelled) float64 { return l.best.meaning*l.best.worth - l.corpus.meaning }},
	{Name: "meaning of asides", Value: func(l *labelled) float64 { return l.asNone.meaning * l.best.worth }},
	{Name: "chance", Value: func(l *labelled) float64 { return boundedLogit(l.chance) }},
	{Name: "chains agree on the event", Value: func(l *labelled) float64 { return l.best.cohesion }},
	{Name: "spread of its place", Value: func(l *labelled) float64 { return l.event.logSpread }},
}

var foreignFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "known words", Value: func(l *labelled) float64 { return l.Known - l.corpus.known }},
	{Name: "no known word", Value: func(l *labelled) float64 { return numeric.Indicator(l.Known == 0) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words - l.corpus.words }},
	{Name: "meaning", Value: func(l *labelled) float64 { return l.best.meaning*l.best.worth - l.corpus.meaning }},
	{Name: "write-up's known words", Value: func(l *labelled) float64 { return l.whole.known - l.corpus.known }},
	{Name: "write-up's words", Value: func(l *labelled) float64 { return l.whole.words - l.corpus.words }},
	{Name: "write-up's meaning", Value: func(l *labelled) float64 { return l.whole.meaning - l.corpus.meaning }},
	{Name: "corpus's known words", Value: func(l *labelled) float64 { return l.corpus.known }},
}

var confidenceFeatures = []weights.Feature[labelled]{
	{Name: "intercept", Value: one},
	{Name: "chance", Value: func(l *labelled) float64 { return boundedLogit(l.chance) }},
	{Name: "chance by its text", Value: func(l *labelled) float64 { return boundedLogit(l.alone) }},
	{Name: "words", Value: func(l *labelled) float64 { return l.best.words }},
	{Name: "meaning", Value: func(l *labelled) float64 { return l.best.meaning * l.best.worth }},
	{Name: "meaning, cubed", Value: func(l *labelled) float64 { return math.Pow(l.best.meaning, 3) * l.best.worth }},
	{Name: "aside by grammar", Value: func(l *labelled) float64 { return l.Aside }},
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

	{Name: "corpus's words", Value: func(l *labelled) float64 { return l.corpus.words }},
	{Name: "corpus's meaning", Value: func(l *labelled) float64 { return l.corpus.meaning }},
	{Name: "corpus's agreement of chains", Value: func(l *labelled) float64 { return l.corpus.cohesion }},
	{Name: "corpus's prose", Value: func(l *labelled) float64 { return l.corpus.prose }},
	{Name: "corpus's asides", Value: func(l *labelled) float64 { return l.corpus.aside }},
}
