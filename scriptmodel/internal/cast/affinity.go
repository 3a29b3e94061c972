package cast

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// Regression names the weights of the affinity, which is the log odds that two nouns are of one type.
const Regression = "two nouns are one participant"

// A nounPair holds signals that run from 0 to 1.
type nounPair struct {
	// events and verbs tell that they have the same roles in the same events, or with the
	// same verbs, and clashes that they fill different roles of one step.
	events, verbs, clashes float64
	// alternatives tells that fewer write-ups have both than chance would give, and together is the share that do.
	alternatives, together float64
	// These are by WordNet: they are alike, are in one broad class such as food, or only one is a person.
	meaning, category, person float64
}

var features = []weights.Feature[nounPair]{
	{Name: "intercept", Value: func(*nounPair) float64 { return 1 }},
	{Name: "same roles in events", Value: func(p *nounPair) float64 { return p.events }},
	{Name: "same roles with verbs", Value: func(p *nounPair) float64 { return p.verbs }},
	{Name: "different roles in a step", Value: func(p *nounPair) float64 { return p.clashes }},
	{Name: "are alternatives", Value: func(p *nounPair) float64 { return p.alternatives }},
	{Name: "share write-ups", Value: func(p *nounPair) float64 { return p.together }},
	{Name: "meaning", Value: func(p *nounPair) float64 { return p.meaning }},
	{Name: "same category", Value: func(p *nounPair) float64 { return p.category }},
	{Name: "only one is a person", Value: func(p *nounPair) float64 { return p.person }},
}

// affinities fills row with the affinity of noun a to each core noun.
func (n *nouns) affinities(a int, affinity *weights.Regression[nounPair], row []float64) {
	eventRoles, verbRoles := n.eventRoles.dot(a), n.verbRoles.dot(a)
	esds, steps, lists := n.esds.dot(a), n.steps.dot(a), n.lists.dot(a)
	allESDs, p := float64(len(n.esds.holders)), new(nounPair)
	for b := range row {
		// The contexts of a noun that is used once count half.
		uses, byChance := min(n.uses[a], n.uses[b]), n.esds.spread(a)*n.esds.spread(b)/allESDs
		*p = nounPair{
			events: eventRoles[b] * uses / (uses + 1), verbs: verbRoles[b] * uses / (uses + 1),
			// The items of a list, such as "salt and pepper", may well be of one type.
			clashes:      max(steps[b]-lists[b], 0) / (uses + 1),
			alternatives: max(1-(esds[b]+1)/(byChance+1), 0), together: esds[b] / allESDs,
		}
		// Nouns that share no context are not worth comparing in WordNet.
		if eventRoles[b] > 0 || verbRoles[b] > 0 {
			p.meaning = math.Pow(n.meanings[a].Lin(n.meanings[b]), 2)
		}
		if first, second := n.categories[a], n.categories[b]; first != wordnet.Unknown && second != wordnet.Unknown {
			p.category, p.person = numeric.Indicator(first == second), numeric.Indicator((first == wordnet.Person) != (second == wordnet.Person))
		}
		row[b] = affinity.Score(p, weights.Case{Event: a, Other: b, Nouns: n.heads})
	}
}
