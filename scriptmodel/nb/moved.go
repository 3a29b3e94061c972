package nb

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A movement is the steps that changed their event between two fits.
type movement struct {
	Moved, Of int
	// Flows are the largest ones, and Unlisted counts the steps of the others.
	Flows    []flow
	Unlisted int
}

// A flow is the steps that one event of the first fit shares with one of the second.
type flow struct {
	From, To string
	Steps    int
	Wordings []string
}

// movedSteps pairs the events of two fits of the same steps, those with the
// largest overlap first, since their numbers mean nothing. A step has moved if
// its two events are no pair. Event 0, which is no event, pairs only with itself.
func movedSteps(before, after *script.Script) *movement {
	const mostFlows, mostWordings = 30, 4 // More would not be read.
	texts := textsOf(before)
	if !slices.Equal(texts, textsOf(after)) {
		return nil // the two models cut the write-ups differently
	}
	events := make([][2]int, len(texts))
	for i := range events {
		events[i] = [2]int{before.Assigned[i], after.Assigned[i]}
	}
	overlaps := numeric.Groups(events)
	slices.SortStableFunc(overlaps, func(a, b []int) int { return len(b) - len(a) })
	m, pairedFrom, pairedTo := &movement{Of: len(texts)}, map[int]bool{0: true}, map[int]bool{0: true}
	for _, steps := range overlaps {
		from, to := before.Assigned[steps[0]], after.Assigned[steps[0]]
		if from == 0 && to == 0 || !pairedFrom[from] && !pairedTo[to] {
			pairedFrom[from], pairedTo[to] = true, true
			continue
		}
		if m.Moved += len(steps); len(m.Flows) == mostFlows {
			m.Unlisted += len(steps)
			continue
		}
		wordings := numeric.Distinct(numeric.Pick(texts, steps))
		if len(wordings) > mostWordings {
			wordings = append(wordings[:mostWordings], "…")
		}
		m.Flows = append(m.Flows, flow{script.EventLabel(from, before.Name(from)), script.EventLabel(to, after.Name(to)), len(steps), wordings})
	}
	return m
}

func textsOf(s *script.Script) (texts []string) {
	for at := range s.Text.All() {
		texts = append(texts, at.Step.Text)
	}
	return texts
}
