package cast

import "github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"

// weights say how much each signal, which runs from 0 to 1, adds to or takes
// from the affinity of two nouns.
type weights struct {
	// For one type.
	events       float64 // they occur in the same events, and in the same roles there
	verbs        float64 // they have the same roles with the same verbs
	alternatives float64 // fewer write-ups have both than chance would give
	meaning      float64 // WordNet finds them alike

	// Against.
	sameStep float64 // they fill different roles of one step
	sameESD  float64 // most write-ups need both
	person   float64 // only one of them is a person

	// doubt is the number of uses at which a noun's contexts count half.
	doubt float64
	// threshold is the least mean affinity at which two types are joined.
	threshold float64
}

// defaultWeights were chosen on DeScript's five development scenarios.
func defaultWeights() weights {
	return weights{
		events: 0.4, verbs: 0.6, alternatives: 0.3, meaning: 0.3,
		sameStep: 0.5, sameESD: 0.4, person: 0.2,
		doubt: 2, threshold: 0.45,
	}
}

// affinities fills row with the affinity of noun a to each core noun.
func (n *nouns) affinities(a int, w weights, row []float64) {
	events, eventRoles, verbRoles := n.events.dot(a), n.eventRoles.dot(a), n.verbRoles.dot(a)
	esds, steps, lists := n.esds.dot(a), n.steps.dot(a), n.lists.dot(a)
	allESDs := float64(len(n.esds.holders))
	for b := range row {
		uses := min(n.uses[a], n.uses[b])
		// The items of a list, such as "salt and pepper", may well be of one type.
		clashes := max(steps[b]-lists[b], 0) / uses
		context := w.events*(events[b]+eventRoles[b])/2 + w.verbs*verbRoles[b] - w.sameStep*clashes
		row[b] = context * uses / (uses + w.doubt)

		byChance := n.esds.spread(a) * n.esds.spread(b) / allESDs
		row[b] += w.alternatives*max(1-(esds[b]+1)/(byChance+1), 0) - w.sameESD*esds[b]/allESDs

		// Nouns that share no context are not worth comparing in WordNet.
		if events[b] > 0 || verbRoles[b] > 0 {
			lin := n.meanings[a].Lin(n.meanings[b])
			row[b] += w.meaning * lin * lin
		}
		if onlyOneIsPerson(n.categories[a], n.categories[b]) {
			row[b] -= w.person
		}
	}
}

func onlyOneIsPerson(a, b wordnet.Category) bool {
	return a != wordnet.Unknown && b != wordnet.Unknown && (a == wordnet.Person) != (b == wordnet.Person)
}
