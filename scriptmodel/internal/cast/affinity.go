package cast

import "github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"

// weights say how much each signal, which runs from 0 to 1, adds to or takes
// from the affinity of two nouns.
type weights struct {
	// For one type.
	events       float64 // they have the same roles in the same events
	verbs        float64 // they have the same roles with the same verbs
	alternatives float64 // fewer write-ups have both than chance would give
	meaning      float64 // WordNet finds them alike
	category     float64 // WordNet has them in one broad class, such as food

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
		events: 0.5, verbs: 0.5, alternatives: 0.2, meaning: 0.3, category: 0.1,
		sameStep: 0.5, sameESD: 0.4, person: 0.2,
		doubt: 1, threshold: 0.4,
	}
}

// affinities fills row with the affinity of noun a to each core noun.
func (n *nouns) affinities(a int, w weights, row []float64) {
	eventRoles, verbRoles := n.eventRoles.dot(a), n.verbRoles.dot(a)
	esds, steps, lists := n.esds.dot(a), n.steps.dot(a), n.lists.dot(a)
	allESDs := float64(len(n.esds.holders))
	for b := range row {
		uses := min(n.uses[a], n.uses[b])
		// The items of a list, such as "salt and pepper", may well be of one type.
		clashes := max(steps[b]-lists[b], 0) / uses
		context := w.events*eventRoles[b] + w.verbs*verbRoles[b] - w.sameStep*clashes
		row[b] = context * uses / (uses + w.doubt)

		byChance := n.esds.spread(a) * n.esds.spread(b) / allESDs
		row[b] += w.alternatives*max(1-(esds[b]+1)/(byChance+1), 0) - w.sameESD*esds[b]/allESDs

		// Nouns that share no context are not worth comparing in WordNet.
		if eventRoles[b] > 0 || verbRoles[b] > 0 {
			lin := n.meanings[a].Lin(n.meanings[b])
			row[b] += w.meaning * lin * lin
		}
		row[b] += w.ofCategories(n.categories[a], n.categories[b])
	}
}

func (w weights) ofCategories(a, b wordnet.Category) float64 {
	switch {
	case a == wordnet.Unknown || b == wordnet.Unknown:
		return 0
	case a == b:
		return w.category
	case a == wordnet.Person || b == wordnet.Person:
		return -w.person
	}
	return 0
}
