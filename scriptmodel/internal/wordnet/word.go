package wordnet

import "strings"

// POS is a part of speech.
type POS int

// The extract holds senses for nouns and verbs, and only frequencies for
// adjectives and adverbs.
const (
	Noun POS = iota
	Verb
	Adjective
	Adverb
)

// Frequency returns 0 if lemma is not a lemma of that part of speech, and
// otherwise 1 plus its count in WordNet's sense-tagged texts.
func Frequency(lemma string, pos POS) int {
	count, _, _ := strings.Cut(column(find(wordTable, lemma), int(pos)), " ")
	if count == "" {
		return 0
	}
	return 1 + int(number(count))
}

// Synsets returns the senses of a lemma, the commonest first, or nil if it has
// none. Nouns and verbs share no synset.
func Synsets(lemma string, pos POS) []int32 {
	_, senses, _ := strings.Cut(column(find(wordTable, lemma), int(pos)), " ")
	return numbers(senses)
}
