package cluster

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Activities returns the events of a log, in which each activity is one. An example
// gives its name to the other steps of its activity.
func Activities(t *text.Text) []int {
	activities, texts := t.Activities()
	clusters := slices.Clone(activities)
	var names text.Vocabulary
	nameOf, seen, nonAnswer := make([]int, len(texts)), make([]bool, len(texts)), make([]bool, len(texts))
	for at := range t.All() {
		a := clusters[at.Index]
		if !seen[a] {
			seen[a], nonAnswer[a] = true, t.IsNonAnswer(at.Step)
		}
		if at.Step.Seed != "" {
			if name := names.Add(at.Step.Seed) + 1; nameOf[a] == 0 {
				nameOf[a] = name
			}
		}
	}
	for at := range t.All() {
		switch a := clusters[at.Index]; {
		case at.Step.Seed != "":
			clusters[at.Index] = names.Add(at.Step.Seed) + 1
		case nameOf[a] != 0:
			clusters[at.Index] = nameOf[a]
		case nonAnswer[a] && slices.Contains(nonAnswer, false):
			clusters[at.Index] = none
		default:
			clusters[at.Index] = len(names.Values) + a + 1
		}
	}
	compact(clusters)
	return clusters
}
