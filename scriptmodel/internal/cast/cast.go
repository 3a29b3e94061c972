// Package cast groups the head nouns of a corpus into participant types, once
// its events are known.
package cast

// A Mention is a noun phrase in a step.
type Mention struct {
	// ESD and Step identify the write-up and, within the whole corpus, the step.
	ESD, Step int
	// Event is the step's event.
	Event int
	// Head is the head noun's lemma, and Modifier that of a noun before it.
	Head, Modifier string
	// Preposition and Verb govern the phrase; either may be empty.
	Preposition, Verb string
	Subject           bool
}

// Cluster returns a participant type for each mention. Types count from 0 in
// order of first mention.
func Cluster(mentions []Mention) []int {
	types := make([]int, len(mentions))
	ids := map[string]int{}
	for i, m := range mentions {
		if _, ok := ids[m.Head]; !ok {
			ids[m.Head] = len(ids)
		}
		types[i] = ids[m.Head]
	}
	return types
}
