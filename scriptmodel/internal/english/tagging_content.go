package english

import "strings"

// contentKind settles a word that is no function word.
func (c *cursor) contentKind(t token) kind {
	before := c.ahead(-1)
	isSubject := c.verb == "" && finite(t) && !articles.has(before.text) // "this takes a while"
	switch {
	case t.text == "back" && before.kind != determiner && before.kind != stop && before.text != "in" && before.text != "to",
		t.text == "like" && (before.kind == noun || before.kind == punctuation):
		return preposition
	case before.kind == possessive, before.kind == determiner && !isSubject:
	case c.isAdverb(t):
		return adverb
	case c.isVerb(t):
		return verb
	}
	switch e := t.entry; {
	case e.noun.exists() && e.adjective.exists():
		if c.isAdjective(t) {
			return adjective
		}
	case e.noun.exists():
	case e.adjective.exists() || e.participle():
		return adjective
	case e.adverb.exists():
		return adverb
	}
	return noun
}

func (c *cursor) isAdverb(t token) bool {
	e, before, next := t.entry, c.ahead(-1), c.ahead(1)
	switch {
	case !e.adverb.exists():
		return !e.known() && strings.HasSuffix(t.text, "ly")
	case !e.noun.exists() && !e.verb.exists() && !e.adjective.exists():
		return true
	case c.atClauseStart(): // "first boil water"
		leadsToVerb := next.kind != content || next.entry.verb.exists() || next.entry.mostlyAdverb()
		return leadsToVerb && (!e.verb.exists() || e.mostlyAdverb())
	case next.kind == content: // "is well covered"
		return e.mostlyAdverb() && (before.kind == auxiliary || before.kind == modal)
	}
	return e.mostlyAdverb() && c.last.kind != preposition && c.last.kind != adjective
}

// isAdjective decides about a word that can be a noun too.
func (c *cursor) isAdjective(t token) bool {
	e, before, next := t.entry, c.ahead(-1), c.ahead(1)
	switch {
	case mayBeNominal(next) && (next.entry.noun.exists() || !next.entry.known() || e.mostlyAdjective()): // "cold water", "fried rice"
		return e.mostlyAdjective() && e.form != ingForm || e.form == pastForm && before.kind != noun && e.asNoun == 0
	case c.last.kind == auxiliary: // "is right"
		return true
	case next.kind == conjunction && e.mostlyAdjective() && c.ahead(2).entry.mostlyAdjective(): // "wet and dry goods"
		return true
	case before.kind == determiner || before.kind == adjective || before.kind == possessive: // a phrase needs a head
		return next.kind == numeral && e.mostlyAdjective() || before.kind == adjective && e.surelyAdjective()
	case before.kind == verb && !takesAdjective.has(before.lemma) && !e.verb.exists() && !e.adverb.exists(): // "add liquid"
		return false
	}
	return e.mostlyAdjective()
}
