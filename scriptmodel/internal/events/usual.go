package events

import "math"

// usual holds the means that labelling reads: those of each event, and those of the
// fitted steps in their own events.
type usual struct {
	events []usualEvent
	// These tell how well the steps are matched by their events.
	known, words, meaning        float64
	cohesion, prose, aside, esds float64
}

type usualEvent struct {
	place, spread, logSpread float64
	aside                    float64
	// logShare is of the write-ups that have it.
	logShare, logStepsPerESD float64
}

func (m *Model) findUsual() *usual {
	u, f := &usual{esds: float64(m.features.NumESDs())}, m.features
	for _, e := range m.events {
		u.events = append(u.events, usualEvent{
			place: e.mean(e.place), spread: e.spread(), logSpread: math.Log(e.spread()), aside: e.mean(e.aside),
			logShare:       math.Log(max(e.esds, 1) / float64(f.NumESDs())),
			logStepsPerESD: math.Log(max(e.steps, 1) / max(e.esds, 1)),
		})
	}
	c, weight := m.newComparer(f), 1/max(float64(len(f.Steps))-m.events[None].steps, 1)
	for i, e := range m.labels.Events {
		step := &f.Steps[i]
		u.prose += math.Ceil(step.Aside) / float64(len(f.Steps))
		u.aside += step.Aside / float64(len(f.Steps))
		if e != None {
			c.open(i)
			own := c.compare(step, e)
			u.known, u.words, u.meaning = u.known+weight*step.Known, u.words+weight*own.words, u.meaning+weight*own.meaning*own.explained
			u.cohesion += weight * m.coAssignment(e, e)
		}
	}
	// New write-ups are never as familiar as those of a corpus that repeats itself.
	const mostKnown, mostAlike = 0.9, 0.6
	u.known, u.words = min(u.known, mostKnown), min(u.words, mostAlike)
	return u
}

// Closest returns, for each chosen step of the model's text, the event whose words
// and meaning are most like its own, or None.
func (m *Model) Closest(steps []int) []int {
	c, closest := m.newComparer(m.features), make([]int, len(steps))
	for k, i := range steps {
		c.open(i)
		c.copies = nil // The chosen steps are in no event.
		highest := 0.0
		for _, e := range m.options(&m.features.Steps[i]) {
			if match := c.compare(&m.features.Steps[i], e); match.words+match.meaning > highest {
				closest[k], highest = e, match.words+match.meaning
			}
		}
	}
	return closest
}
