package english

import "github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"

// markPhrases finds the noun phrases and gives every token a first class.
func (s sentence) markPhrases() {
	governor := ""
	for i, t := range s {
		if t.kind == verb {
			governor = t.lemma
		}
		s[i].class = s.classOf(i, governor)
	}
	// A phrase reaches from its head back over whatever may modify it.
	for i := len(s) - 1; i >= 0; i-- {
		next := s.at(i + 1)
		switch s[i].kind {
		case noun, determiner, pronoun, possessive, numeral:
			s[i].inPhrase = true
		case adjective:
			s[i].inPhrase = next.inPhrase && next.kind != determiner && next.kind != pronoun
		case adverb:
			s[i].inPhrase = next.inPhrase && next.kind == adjective && s.at(i-1).kind == determiner
		}
	}
}

func (s sentence) classOf(i int, governor string) Class {
	switch s[i].kind {
	case noun:
		if s.modifiesNext(i, governor) {
			return Modifier
		}
		return Head
	case verb:
		return OtherVerb
	case auxiliary, modal:
		return LightVerb
	case adjective:
		return Adjective
	case adverb:
		return Adverb
	case numeral:
		return Number
	case preposition:
		if s.isParticleAt(i) {
			return Particle
		}
		return Preposition
	}
	return Other
}

// modifiesNext reports whether the noun at i is inside a longer phrase.
func (s sentence) modifiesNext(i int, governor string) bool {
	t, next := s[i], s.at(i+1)
	if next.kind == possessive {
		return true
	}
	if next.kind != noun {
		return false
	}
	recipient := takesTwoObjects.has(governor) && wordnet.CategoryOf(t.lemma) == wordnet.Person
	adverbial := next.entry.adverb.exists() && !next.entry.adjective.exists() || next.text == "home" // "take the book home"
	if recipient || adverbial && s.at(i+2).kind != noun {
		return isCompound(t.lemma, next.lemma, wordnet.Noun)
	}
	return true
}

func isCompound(first, second string, pos wordnet.POS) bool {
	return wordnet.Frequency(first+"_"+second, pos) > 0
}

// isParticleAt tells "put on a coat" and "put it on" from "put it on a hook".
func (s sentence) isParticleAt(i int) bool {
	t, before, next := s[i], s.at(i-1), s.at(i+1)
	if !particles.has(t.text) {
		return false
	}
	switch next.kind {
	case noun, adjective, determiner, numeral, pronoun, relative:
	default:
		return true // it has no object
	}
	if before.kind == verb && !directions.has(t.text) {
		// "put in oven" has a place, if the corpus also has "put cake in oven".
		place := movements.has(before.lemma) || !prefersParticle.has(before.lemma) && s.objectOf(i).entry.asPlace[t.text] > 1
		return !place && isCompound(before.lemma, t.text, wordnet.Verb)
	}
	return directions.has(t.text) && (before.kind == verb || t.text != "off" && t.text != "down")
}
