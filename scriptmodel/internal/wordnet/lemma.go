package wordnet

import "strings"

type ending struct{ inflected, base string }

// endings are the detachment rules of WordNet's morphy(7WN), by part of
// speech, less those that never change the outcome.
var endings = [...][]ending{
	Noun: {{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}},
	Verb: {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},

	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
	Adverb:    nil,
}

// Lemma returns the dictionary form of a word, or the word itself if WordNet
// has none. Where there are several, frequency decides: "saw" is a form of
// "see", but "lay" stays "lay".
func Lemma(word string, pos POS) string {
	own := Frequency(word, pos)
	// A word that is a lemma itself yields only to a far commoner one.
	best, toBeat := word, 5*own
	if pos == Noun && strings.HasSuffix(word, "s") {
		toBeat = own - 1 // WordNet lists many plain plurals, such as "instructions"
	}
	consider := func(lemma string) {
		if f := Frequency(lemma, pos); f > max(toBeat, 0) {
			best, toBeat = lemma, f
		}
	}
	if irregular := column(find(irregularTable, word), int(pos)); irregular != "" {
		for lemma := range strings.FieldsSeq(irregular) {
			consider(lemma)
		}
		if best != word || own > 0 {
			return best
		}
	}
	if own > 0 && (pos != Noun || len(word) <= 3) || strings.HasSuffix(word, "ss") {
		return word // "seed" is no form of "see", nor "gas" of "ga"
	}
	for _, e := range endings[pos] {
		if stem, ok := strings.CutSuffix(word, e.inflected); ok && len(stem+e.base) > 1 && !lostItsE(stem, e, pos) {
			consider(stem + e.base)
		}
	}
	return best
}

// lostItsE reports a stem such as the "tap" of "taping". It stands for "tape",
// since "tap" would have doubled its last letter.
func lostItsE(stem string, e ending, pos POS) bool {
	if e.base != "" || e.inflected != "ed" && e.inflected != "ing" || Frequency(stem+"e", pos) == 0 {
		return false
	}
	const vowels = "aeiou"
	last := len(stem) - 1
	return strings.IndexAny(stem, vowels) == last-1 && !strings.ContainsAny(stem[last:], vowels+"wxy")
}
