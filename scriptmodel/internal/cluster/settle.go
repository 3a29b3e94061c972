package cluster

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Labelling stops once under the share settled of the steps change, or after mostRounds.
const settled, mostRounds = 0.01, 5

// Settle replaces the clusters by what the event model makes of each step, until the
// model of those labels gives them again. So the fit says of its own steps what it
// would say of new ones. It returns the confidence of each label.
func Settle(f *text.Features, draws [][]uint8, clusters []int) (confidence []float64) {
	confidence = make([]float64, len(clusters))
	for round := range mostRounds {
		labels, changed := modelOf(f, draws, clusters).Labels(f), 0.0
		before := slices.Clone(clusters)
		for i, label := range labels {
			if example := f.Steps[i].Example; example != text.Unknown {
				label = events.Label{Event: example + 1, Confidence: 1}
			}
			if confidence[i] = label.Confidence; label.Event != none {
				clusters[i] = label.Event
			}
		}
		isStray := strays(f, clusters)
		gone := func(i int) bool {
			// Asides are found once, since the model changes when they have left their events.
			return labels[i].Event == none || round == 0 && labels[i].Aside > events.AsideAbove || isStray[clusters[i]]
		}
		for i := range clusters {
			if before[i] != none && (before[i] != clusters[i] || gone(i)) {
				changed++
			}
		}
		setAside(f, clusters, gone)
		for i, label := range labels {
			if clusters[i] == none && label.Event != none {
				confidence[i] = max(label.Aside, events.StrayChance)
			}
		}
		// Fragments are easier to know once they have lost their asides and strays.
		if round == 0 && merge(f, draws, clusters, 0) {
			changed = float64(len(clusters))
		}
		if changed <= settled*float64(len(clusters)) {
			break
		}
	}
	return confidence
}

const (
	// fewESDs is the number of write-ups below which even a usual event may be in one.
	fewESDs = 10
	// fewEvents is the usual length from which a write-up of one event tells no story.
	fewEvents = 3
)

// strays marks the clusters that are no part of the script: one of a single write-up
// among many, and one that mostly makes up whole write-ups, as a refusal to answer
// does in any language. An activity or a named event is never a stray.
func strays(f *text.Features, clusters []int) []bool {
	n, long := slices.Max(clusters)+1, 0
	esds, whole, isStray := make([]int, n), make([]int, n), make([]bool, n)
	for _, sequence := range text.ByESD(f.Text(), clusters) {
		distinct := slices.Compact(slices.Sorted(slices.Values(sequence)))
		for _, c := range distinct {
			esds[c]++
		}
		if len(distinct) == 1 {
			whole[distinct[0]]++
		} else if len(distinct) >= fewEvents {
			long++
		}
	}
	for i, c := range clusters {
		isStray[c] = c > len(f.Examples.Values) && !f.Steps[i].Activity &&
			(esds[c] == 1 && f.NumESDs() >= fewESDs || 2*whole[c] > esds[c] && 2*long > f.NumESDs())
	}
	return isStray
}
