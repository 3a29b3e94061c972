package events

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A context adds to a match where the step stands in its write-up.
type context struct {
	*match
	// distance is that of the step's place from the event's usual one, in standard deviations.
	distance float64
	// These weigh the event by those of the previous and the next step.
	previous, next float64
}

var contextFeatures = []weights.Feature[context]{
	{Name: "suits by its text", Value: func(c *context) float64 { return c.score }},
	{Name: "has this wording", Value: func(c *context) float64 { return c.wording }},
	{Name: "size", Value: func(c *context) float64 { return c.logSize }},
	{Name: "distance from its place", Value: func(c *context) float64 { return math.Log1p(c.distance * c.distance) }},
	{Name: "follows the previous step", Value: func(c *context) float64 { return c.previous }},
	{Name: "precedes the next step", Value: func(c *context) float64 { return c.next }},
}

// spread is the standard deviation of an event's place. Two steps' worth of a wide one
// keep that of a small event from being 0.
func (e *event) spread() float64 {
	const priorSteps, priorVariance = 2, 0.02
	return math.Sqrt((e.placeSquares - e.place*e.mean(e.place) + priorSteps*priorVariance) / (e.steps + priorSteps))
}

// weigh sets the chances of step j's matches. Previous and next are by event.
func (w *writeUp) weigh(j int, previous, next []float64) {
	step, place := &w.steps[j], w.of.Steps[w.first+j].Place
	for k := range step.matches {
		m := &step.matches[k]
		known := &w.usual.events[m.event]
		w.context = context{m, math.Abs(place-known.place) / known.spread, previous[m.event], next[m.event]}
		step.chances[k] = w.fitsPlace.Score(&w.context, weights.Case{Labels: w.labels.Events, Step: w.first + j, Event: m.event})
	}
	softmax(step.chances)
}

// weighInContext weighs the steps without their neighbours, and then in turn, each
// given the latest chances of its neighbours. The time is linear in the steps.
func (w *writeUp) weighInContext() {
	var placed []int
	previous, next, lifts := make([]float64, len(w.events)), make([]float64, len(w.events)), w.lifts()
	for j := range w.steps {
		if len(w.steps[j].matches) > 0 {
			placed = append(placed, j)
			w.weigh(j, previous, next)
		}
	}
	for at, j := range placed {
		if copy(previous, lifts.following[ordering.Edge]); at > 0 {
			w.steps[placed[at-1]].average(previous, lifts.following)
		}
		if copy(next, lifts.preceding[ordering.Edge]); at+1 < len(placed) {
			w.steps[placed[at+1]].average(next, lifts.preceding)
		}
		w.weigh(j, previous, next)
	}
}

// average sets mean to that of the rows of the step's likely events, weighted by their chances.
func (s *openStep) average(mean []float64, rows [][]float64) {
	const unlikely = 0.01
	clear(mean)
	for k, chance := range s.chances {
		if chance > unlikely {
			floats.AddScaled(mean, chance, rows[s.matches[k].event])
		}
	}
}
