// Package cast groups the head nouns of a corpus into participant types, once
// its events are known: fare, money and change become one participant.
//
// Two nouns are likely one participant if they play the same part in the same
// events and with the same verbs, if writers use one or the other but not both,
// and if WordNet finds them alike. A regression on those signals gives their
// affinity, and average linkage joins nouns while it is positive.
package cast

import (
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A Mention is a noun phrase in a step.
type Mention struct {
	// ESD and Step identify the write-up and, within the whole corpus, the step.
	ESD, Step int
	// Event is the step's event.
	Event int
	// Head is the head noun's lemma.
	Head string
	// Preposition and Verb govern the phrase; either may be empty.
	Preposition, Verb string
	Subject           bool
}

// coreSize is how many nouns, the commonest, are compared pair by pair. Any
// others can only join their types, which keeps time and memory linear.
const coreSize = 1000

// cast returns a participant type for each mention. Mentions with the same
// head have the same type, and types count from 0 in order of first mention.
func cast(mentions []Mention, set *weights.Set, core int) []int {
	nouns, regression := newNouns(mentions, core), weights.Bind(set, Regression, features)
	affinity := numeric.Square[float64](nouns.core)
	for a := range affinity {
		nouns.affinities(a, regression, affinity[a])
	}
	groups := cluster.Link(affinity, nouns.uses[:nouns.core], 0)

	row := make([]float64, nouns.core)
	for a := nouns.core; a < len(nouns.uses); a++ {
		nouns.affinities(a, regression, row)
		group, ok := closestGroup(row, groups, nouns.uses)
		if !ok {
			group = a
		}
		groups = append(groups, group)
	}

	types := make([]int, len(mentions))
	var typeOf numeric.Numbering[int]
	for i, m := range mentions {
		types[i] = typeOf.Add(groups[nouns.ids[m.Head]])
	}
	return types
}

// closestGroup returns the group with the highest mean affinity to one further
// item, and whether that is positive.
func closestGroup(row []float64, groups []int, sizes []float64) (best int, ok bool) {
	sums, totals := make([]float64, len(row)), make([]float64, len(row))
	for i, affinity := range row {
		sums[groups[i]] += sizes[i] * affinity
		totals[groups[i]] += sizes[i]
	}
	highest := 0.0
	for group, total := range totals {
		if total > 0 && sums[group]/total > highest {
			best, ok, highest = group, true, sums[group]/total
		}
	}
	return best, ok
}
