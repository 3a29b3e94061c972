package cluster

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// Activities is [Steps.Events] for a log, in which each activity is an event for
// certain. An example gives its name to the other steps of its activity.
func (s *Steps) Activities(activities []uint8) (events []int, confidence []float64) {
	eventOf := make([]int, int(slices.Max(activities))+1)
	for a := range eventOf {
		eventOf[a] = s.data.NumSeeds + a + 1
	}
	for i, step := range slices.Backward(s.data.Steps) {
		if step.Seed != gibbs.NoSeed {
			eventOf[activities[i]] = step.Seed + 1
		}
	}
	events = make([]int, len(activities))
	for i, step := range s.data.Steps {
		if events[i] = eventOf[activities[i]]; step.Seed != gibbs.NoSeed {
			events[i] = step.Seed + 1
		}
	}
	s.setAside(events, func(i int) bool { return s.mute[i] && events[i] > s.data.NumSeeds })
	return events, slices.Repeat([]float64{1}, len(events))
}
