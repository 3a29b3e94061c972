package english

import "strings"

// narrate tags a sentence of prose, or returns nil if it is not English. Each
// token knows which of the fields it came from.
func (p *Parser) narrate(fields []string) sentence {
	var words []string
	var origins []int
	for i, field := range fields {
		for _, word := range split(field) {
			if word == "." && len(words) > 0 && isAbbreviation(words[len(words)-1]) && strings.Contains(field, ".") {
				continue
			}
			for words = appendExpanded(words, word); len(origins) < len(words); {
				origins = append(origins, i)
			}
		}
	}
	words, sources := p.spelling.apply(words)
	if !p.isEnglish(words) {
		return nil
	}
	s := p.sentence(words)
	for i := range s {
		s[i].field = origins[sources[i]]
	}
	s.consult(p.tagger)
	s.assignKinds(true)
	s.markPhrases()
	s.markHelpers()
	return s
}

// narratedKind settles the words on which the rules for terse steps go wrong
// in whole sentences, where the tagger is at its best.
func (c *cursor) narratedKind(t token) (k kind, settled bool) {
	before, next := c.ahead(-1), c.ahead(1)
	afterSubject := subjectPronouns.has(c.last.text) || c.last.kind == modal
	switch {
	case t.kind == infinitive && next.entry.form == baseForm && next.entry.verb.exists():
		likely := next.tag == "VB" || c.ahead(2).kind == preposition && c.last.kind == noun
		return infinitive, likely && next.entry.verbShare() > sometimes || c.verb == "wait" && next.kind == content
	case t.kind == relative && t.tag == "DT" && mayBeNominal(next) && !next.taggedVerb():
		return determiner, true
	case t.kind == relative && t.tag == "DT", t.kind == determiner && afterSubject && next.taggedVerb():
		return pronoun, true // "that was fun", "we all left"
	case t.kind != content:
		return 0, false
	case t.text == "like":
		return preposition, !t.taggedVerb() && !afterSubject
	case t.text == "last" && (!t.taggedVerb() || c.atClauseStart()), c.completesState(t):
		return adjective, true
	case t.entry.adverb.exists() && afterSubject && (next.taggedVerb() || next.entry.surelyVerb()) && !t.taggedVerb(),
		t.text == "next" && before.kind != determiner, t.text == "first" && before.kind != determiner && next.kind != content:
		return adverb, true // "I first rinsed it"
	case next.tag == "VBD" && t.entry.noun.frequency > overwhelming*t.entry.verb.frequency && strings.HasPrefix(t.tag, "NN"):
		return noun, true // "people got on"
	case t.tag == "NN" && before.kind == noun && next.tag == "VBD":
		return noun, t.entry.noun.exists() && t.entry.form != pastForm // "our fishing guide met us"
	}
	return verb, c.isNarratedVerb(t)
}

// completesState finds the adjectives of "it gets dirty" and "it was warm and dry".
func (c *cursor) completesState(t token) bool {
	next := c.ahead(1)
	if !t.entry.adjective.exists() || t.entry.form != baseForm || next.kind == content || opensObject(next) {
		return false
	}
	return c.last.kind == verb && takesAdjective.has(c.verb) && t.entry.mostlyAdjective() ||
		c.last.kind == conjunction && c.ahead(-2).kind == adjective && takesAdjective.has(c.verb)
}

// isNarratedVerb reports a content word that is surely a verb in prose.
func (c *cursor) isNarratedVerb(t token) bool {
	e, before, next := t.entry, c.ahead(-1), c.ahead(1)
	listed := c.last.kind == conjunction || c.last.kind == punctuation
	switch {
	case articles.has(before.text) && before.text != "her" || before.kind == possessive || t.text == "back":
		return false
	case !e.verb.exists(): // "and unsnapped the strap"
		return !e.known() && (subjectPronouns.has(c.last.text) || listed && opensObject(next))
	case e.form == pastForm && listed && c.past:
		return t.tag == "VBD" || !c.nounFollows() || c.ahead(-2).kind != adjective && e.verb.frequency > overwhelming*e.adjective.frequency
	case t.tag == "VBD":
		return c.last.kind != preposition && c.last.kind != verb && c.last.kind != numeral && (c.past || c.verb == "" || !c.nounFollows())
	case e.form == baseForm && c.last.kind == conjunction: // "and store in a jar", "and simmer gently"
		modified := next.kind == preposition && next.text != "of" || next.kind == adverb || next.entry.mostlyAdverb()
		return t.taggedVerb() && e.verbShare() > often || modified && !c.past && e.verbShare() > sometimes
	case t.tag == "VBZ":
		return c.last.kind != verb && c.last.kind != preposition && c.last.kind != adjective && e.verbShare() > half
	case t.tag == "VBG":
		return c.last.kind == verb && takesGerund.has(c.last.lemma) || listed && (c.past || !c.nounFollows()) || c.last.kind == pronoun
	}
	return false
}

func (t token) taggedVerb() bool { return strings.HasPrefix(t.tag, "VB") }

// markHelpers marks the verbs that only lead to another, as all but the last do
// in "had decided to start cooking". They are no action of their own.
func (s sentence) markHelpers() {
	for i, t := range s {
		if !isVerbal(t) {
			continue
		}
		if t.kind != modal {
			s[i].class = OtherVerb
		}
		if j := s.helped(i); j > 0 {
			s[i].class, s[j].helper = LightVerb, i+1
		}
		if next := s.at(i + 1).text; next == "sure" || next == "certain" {
			s[i+1].class = LightVerb
		}
	}
}

// helped returns the index of the verb that the one at i leads to, or 0.
func (s sentence) helped(i int) int {
	t, j := s[i], s.skipAdverbs(i+1)
	if (t.kind != verb || t.lemma == "do") && (subjectPronouns.has(s.at(j).text) && s.at(i-1).kind == stop || s.at(j).text == "all" || s.at(j).text == "both") {
		j = s.skipAdverbs(j + 1) // "did you pay", "we were all waiting"
	}
	next := s.at(j)
	switch {
	case isVerbal(next) && next.kind != modal:
		form := next.entry.form
		if t.kind == modal || t.kind == auxiliary && next.kind == verb || t.lemma == "have" && next.text != "was" && next.text != "is" ||
			t.lemma == "do" && t.entry.form != ingForm && t.text != "done" && form == baseForm || t.lemma == "get" && form == pastForm ||
			form == ingForm && takesGerund.has(t.lemma) || form == baseForm && (t.lemma == "go" || t.lemma == "come" || t.lemma == "help" || t.lemma == "let") {
			return j
		}
	case next.kind == infinitive && leadsToInfinitive.has(t.lemma):
		return s.verbAt(j + 1)
	case s.at(j+1).kind == infinitive && (next.text == "able" || next.text == "sure" || next.text == "time" && t.kind == auxiliary):
		return s.verbAt(j + 2)
	case t.lemma == "go" && s.at(i+1).text == "ahead" && next.text == "and",
		next.kind == preposition && (t.lemma == "start" || t.lemma == "begin" || t.lemma == "end") && s.at(j+1).entry.form == ingForm:
		return s.verbAt(j + 1) // "went ahead and paid", "started by washing", "ended up buying"
	case t.lemma == "make" && next.text == "sure": // "make sure that the milk is hot"
		for j++; s.at(j).inPhrase || s.at(j).text == "that" || s.at(j).text == "of"; {
			j++
		}
		return s.verbAt(j)
	case t.lemma == "let" || t.lemma == "allow":
		const reach = 5 // words in the object of "let the hot milk cool"
		for end := j + reach; j < end && s.at(j).inPhrase; {
			j++
		}
		if s.at(j).kind == infinitive {
			j++
		}
		if s.at(j).entry.form == baseForm {
			return s.verbAt(j)
		}
	}
	return 0
}

// verbAt returns the index of a verb that stands at i or after adverbs, or 0.
func (s sentence) verbAt(i int) int {
	if i = s.skipAdverbs(i); isVerbal(s.at(i)) {
		return i
	}
	return 0
}
