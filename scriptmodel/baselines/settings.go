package baselines

// settings holds every number that was tuned.
type settings struct {
	// parts is the number of events of Position.
	parts float64

	// senses is how many of a word's senses count, and sharpness the power to
	// which Lin similarity is raised: WordNet finds most words somewhat alike.
	senses, sharpness float64
	// rarity is the power of its inverse document frequency that weighs a word.
	rarity float64
	// predicateShare is the predicates' part in the similarity of two steps,
	// and the participants have the rest.
	predicateShare float64
	// gapCost is what a column pays for staying unaligned. Aligning two costs 1
	// minus their mean similarity.
	gapCost float64
	// mergeAbove is the mean similarity from which two nodes are merged.
	mergeAbove float64

	// nounSenses is how many senses count in R11. Sharing nodes makes up
	// structureShare of two nouns' score, from which linkAbove is taken off.
	nounSenses, structureShare, linkAbove float64
}

var tuned = settings{
	parts:  6,
	senses: 3, sharpness: 4, rarity: 1, predicateShare: 0.6, gapCost: 0.5, mergeAbove: 0.15,
	nounSenses: 3, structureShare: 0.65, linkAbove: 0.6,
}
