package english

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A reading is a word taken as one part of speech.
type reading struct {
	lemma     string
	frequency int // 0 if WordNet has no such reading
}

func (r reading) exists() bool { return r.frequency > 0 }

// A form is the inflection that a word has if it is a verb.
type form uint8

const (
	baseForm form = iota
	sForm
	ingForm
	pastForm
)

// An entry is what is known of a word out of context.
type entry struct {
	kind                          kind
	noun, verb, adjective, adverb reading
	form                          form
	// How often the corpus has the word where only a verb, or only a noun, fits.
	asVerb, asNoun int
	// asPlace counts its uses as the object of each preposition.
	asPlace map[string]int
}

func newEntry(word string) *entry {
	read := func(pos wordnet.POS) reading {
		lemma := wordnet.Lemma(word, pos)
		return reading{lemma, wordnet.Frequency(lemma, pos)}
	}
	e := &entry{
		kind: kindOf(word),
		noun: read(wordnet.Noun), verb: read(wordnet.Verb), adjective: read(wordnet.Adjective), adverb: read(wordnet.Adverb),
	}
	const shortestStem = 3 // A shorter unknown word in -s is more likely an abbreviation, such as "gps".
	if stem, plural := strings.CutSuffix(word, "s"); plural && !e.known() && len(stem) >= shortestStem && !strings.ContainsAny(stem[len(stem)-1:], "sui") {
		e.noun.lemma = stem
	}
	if e.verb.lemma == "have" || e.verb.lemma == "do" {
		e.noun = reading{lemma: word} // WordNet's "haves" and "a do" only mislead
	}
	switch {
	case e.verb.lemma == word:
	case strings.HasSuffix(word, "ing"):
		e.form = ingForm
	case strings.HasSuffix(word, "s"):
		e.form = sForm
	default:
		e.form = pastForm
	}
	return e
}

func kindOf(word string) kind {
	switch {
	case word == ".":
		return stop
	case word == "'s":
		return possessive
	case isMark(word):
		return punctuation
	case isNumber(word) || isAddress(word):
		return numeral
	}
	return functionKind(word)
}

// known reports whether the word is English, as far as the dictionary goes.
func (e *entry) known() bool {
	return e.kind != content || e.noun.exists() || e.verb.exists() || e.adjective.exists() || e.adverb.exists()
}

// verbShare estimates how often the word is a verb rather than a noun or an
// adjective. WordNet's proportion counts as much as two uses in the corpus.
func (e *entry) verbShare() float64 {
	const priorUses = 2
	if !e.verb.exists() {
		return 0
	}
	others := e.noun.frequency + e.adjective.frequency
	if e.noun.exists() {
		others += 2 // a rare word that can be both is mostly a noun
	}
	prior := float64(e.verb.frequency) / float64(e.verb.frequency+others)
	return (float64(e.asVerb) + priorUses*prior) / float64(e.asVerb+e.asNoun+priorUses)
}

func (e *entry) onlyVerb() bool {
	return e.verb.exists() && !e.noun.exists() && !e.adjective.exists() && !e.adverb.exists()
}

// surelyVerb reports a base form that is seldom anything but a verb.
func (e *entry) surelyVerb() bool {
	return e.form == baseForm && e.asNoun == 0 && !e.adjective.exists() && e.verbShare() > nearlyAlways
}

func (e *entry) mostlyAdverb() bool {
	return e.adverb.frequency > max(e.noun.frequency, e.verb.frequency, e.adjective.frequency)
}

func (e *entry) mostlyAdjective() bool {
	return e.adjective.frequency > e.noun.frequency+e.asNoun
}

// overwhelming is the ratio of frequencies at which the rarer reading hardly counts.
const overwhelming = 10

func (e *entry) surelyAdjective() bool { return e.adjective.frequency > overwhelming*e.noun.frequency }

func (e *entry) participle() bool { return e.form == ingForm || e.form == pastForm }
