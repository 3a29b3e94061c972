package events

import (
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A rating sets a label's chance of being right beside those of the fitted text's labels.
// How much the difference says depends on the kind of text: in a recipe, or in a language
// that the encoder does not read, sure labels are right little more often than the others.
type rating struct {
	// typical is the mean chance of a fitted label, and lead how much higher this label's is.
	typical, lead float64
	plain         bool
	corpus        *usual
}

// These are of a linear regression, which gives the confidence itself.
var calibrationFeatures = []weights.Feature[rating]{
	{Name: "intercept", Value: func(*rating) float64 { return 1 }},
	{Name: "typical chance", Value: func(r *rating) float64 { return r.typical }},
	{Name: "lead", Value: func(r *rating) float64 { return r.lead }},
	{Name: "lead, not in English", Value: func(r *rating) float64 { return r.lead * numeric.Indicator(r.plain) }},
	{Name: "lead, in prose", Value: func(r *rating) float64 { return r.lead * r.corpus.prose }},
	{Name: "lead, among asides", Value: func(r *rating) float64 { return r.lead * r.corpus.aside }},
}

// calibrate gives the rated steps their confidence.
func (w *writeUp) calibrate() {
	for j := range w.steps {
		if step := &w.steps[j]; step.isRated {
			typical := w.typicalChance()
			w.rating = rating{typical, step.right - typical, w.of.Steps[w.first+j].Plain, w.usual}
			about := weights.Case{Labels: w.labels.Events, Step: w.first + j, Event: step.Event}
			// A linear regression can reach 1, so it is capped at the higher of the two chances.
			calibrated := min(max(w.calibration.Score(&w.rating, about), 1-surest), max(step.right, typical), surest)
			// A label is little surer than the choice among the events was.
			step.Confidence = min(calibrated, step.chances[step.best()]+guessMargin)
		}
	}
}

// findTypicalChance returns the mean uncalibrated chance that a fitted label is right.
// A few hundred steps, from evenly spread write-ups, are enough for that.
func (m *Model) findTypicalChance() float64 {
	const enoughSteps = 300
	unobserved := *m // The trainer is to see only what it asks for.
	unobserved.regressions = bind(&weights.Set{Values: m.features.Text().Weights().Values})
	w, right, rated := unobserved.newWriteUp(m.features), 0.5, 1.0
	for d := 0; d < m.features.NumESDs(); d += 1 + len(m.features.Steps)/enoughSteps {
		w.rate(d)
		for _, step := range w.steps {
			if step.isRated {
				right, rated = right+step.right, rated+1
			}
		}
	}
	return right / rated
}
