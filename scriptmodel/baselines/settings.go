package baselines

import (
	_ "embed" // for the tuned settings
	"encoding/json"
)

// settings holds every number that was tuned.
type settings struct {
	// Parts is the number of events of Position.
	Parts float64

	// Senses is how many of a word's senses count, and Sharpness the power to
	// which Lin similarity is raised: WordNet finds most words somewhat alike.
	Senses, Sharpness float64
	// Rarity is the power of its inverse document frequency that weighs a word.
	Rarity float64
	// PredicateShare is the predicates' part in the similarity of two steps,
	// and the participants have the rest.
	PredicateShare float64
	// GapCost is what a column pays for staying unaligned. Aligning two costs 1
	// minus their mean similarity.
	GapCost float64
	// MergeAbove is the mean similarity from which two nodes are merged.
	MergeAbove float64

	// NounSenses is how many senses count in R11. Sharing nodes makes up
	// StructureShare of two nouns' score, from which LinkAbove is taken off.
	NounSenses, StructureShare, LinkAbove float64
}

//go:embed tuned.json
var tunedJSON []byte

// tuned is what TestTuning wrote, so it cannot fail to parse.
var tuned = func() (s settings) {
	_ = json.Unmarshal(tunedJSON, &s)
	return s
}()
