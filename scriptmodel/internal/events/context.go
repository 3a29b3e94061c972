package events

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A context adds to a match where the step stands in its write-up.
type context struct {
	*match
	// distance is that of the step's place from the event's usual one, in standard deviations.
	distance, logSpread float64
	// These weigh the event by those of the previous step, the next step and all others.
	previous, next, order float64
	// repeated is the log of the event's share of repeats, if the write-up has it elsewhere.
	repeated float64
}

var contextFeatures = []weights.Feature[context]{
	{Name: "suits by its text", Value: func(c *context) float64 { return c.score }},
	{Name: "has this wording", Value: func(c *context) float64 { return c.wording }},
	{Name: "size", Value: func(c *context) float64 { return c.logSize }},
	{Name: "distance from its place", Value: func(c *context) float64 { return c.distance }},
	{Name: "spread of its place", Value: func(c *context) float64 { return c.logSpread }},
	{Name: "follows the previous step", Value: func(c *context) float64 { return c.previous }},
	{Name: "precedes the next step", Value: func(c *context) float64 { return c.next }},
	{Name: "is in order", Value: func(c *context) float64 { return c.order }},
	{Name: "would be repeated", Value: func(c *context) float64 { return c.repeated }},
}

// spread is the standard deviation of an event's place. Two steps' worth of a wide one
// keep that of a small event from being 0.
func (e *event) spread() float64 {
	const priorSteps, priorVariance = 2, 0.02
	return math.Sqrt((e.placeSquares - e.place*e.mean(e.place) + priorSteps*priorVariance) / (e.steps + priorSteps))
}

// A surroundings sums up the likely events of a write-up's other steps. Its rows are by event.
type surroundings struct {
	previous, next, order, present []float64
}

func (w *writeUp) newSurroundings() surroundings {
	rows := numeric.Table[float64](4, len(w.events))
	return surroundings{rows[0], rows[1], rows[2], rows[3]}
}

// weigh sets the chances of step j's matches, given its surroundings.
func (w *writeUp) weigh(j int, around surroundings) {
	step, place := &w.steps[j], w.of.Steps[w.first+j].Place
	for k := range step.matches {
		m := &step.matches[k]
		known := &w.usual.events[m.event]
		w.context = context{
			match: m, distance: math.Abs(place-known.place) / known.spread, logSpread: known.logSpread,
			previous: around.previous[m.event], next: around.next[m.event], order: around.order[m.event],
			repeated: min(around.present[m.event], 1) * known.logRepeats,
		}
		step.chances[k] = w.fitsPlace.Score(&w.context, weights.Case{Labels: w.labels.Events, Step: w.first + j, Event: m.event})
	}
	softmax(step.chances)
}

// weighInContext weighs the steps in turn, each given the latest chances of the
// others. The time is linear in the steps.
func (w *writeUp) weighInContext() {
	var placed []int
	for j := range w.steps {
		if len(w.steps[j].matches) > 0 {
			placed = append(placed, j)
		}
	}
	// The pairs of a write-up's steps are far from independent.
	around, logs, power := w.newSurroundings(), w.logs(), 1/math.Sqrt(float64(len(placed)))
	for _, j := range placed {
		w.weigh(j, around)
	}
	for _, j := range placed {
		w.steps[j].expect(around.order, power, logs.earlier)
		w.steps[j].count(around.present, +1)
	}
	for at, j := range placed {
		step := &w.steps[j]
		if copy(around.previous, logs.following[edge]); at > 0 {
			clear(around.previous)
			w.steps[placed[at-1]].expect(around.previous, 1, logs.following)
		}
		if copy(around.next, logs.preceding[edge]); at+1 < len(placed) {
			clear(around.next)
			w.steps[placed[at+1]].expect(around.next, 1, logs.preceding)
		}
		step.expect(around.order, -power, logs.earlier)
		step.count(around.present, -1)
		w.weigh(j, around)
		step.expect(around.order, power, logs.later)
		step.count(around.present, +1)
	}
}

// expect adds to sum the rows of the step's likely events, each times its chance.
func (s *openStep) expect(sum []float64, scale float64, rows [][]float64) {
	const unlikely = 0.01
	for k, chance := range s.chances {
		if chance > unlikely {
			floats.AddScaled(sum, scale*chance, rows[s.matches[k].event])
		}
	}
}

func (s *openStep) count(present []float64, sign float64) {
	for k, chance := range s.chances {
		present[s.matches[k].event] += sign * chance
	}
}
