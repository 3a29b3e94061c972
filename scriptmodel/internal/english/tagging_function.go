package english

import "strings"

// secondUse settles the function words that have more than one part of speech.
func (c *cursor) secondUse(t token) kind {
	before, next := c.ahead(-1), c.ahead(1)
	afterArticle := before.kind == determiner && articles.has(before.text)
	switch t.kind {
	case modal:
		inPhrase := afterArticle || before.kind == preposition || before.kind == adjective
		inClause := subjectPronouns.has(before.text) || next.entry.verb.exists() || next.kind == adverb || next.kind == pronoun
		if t.entry.noun.exists() && (inPhrase || !inClause) {
			return noun // "a watering can"
		}
	case preposition:
		if afterArticle && t.entry.noun.exists() && next.kind != content {
			return noun // "the inside"
		}
		if afterArticle {
			return adjective // "the on button"
		}
	case infinitive:
		if !c.infinitiveFollows() {
			return preposition
		}
	case determiner:
		alone := next.kind != content && next.kind != determiner && next.kind != numeral
		if alone && (!articles.has(t.text) || t.text == "her") {
			return pronoun // "rinse both"
		}
	case relative:
		object := before.kind == preposition || before.kind == verb && next.entry.form == baseForm
		if t.text == "that" && next.kind == content && object {
			return determiner // "into that jar"
		}
	}
	return t.kind
}

// infinitiveFollows tells "to park the car" from "go to park".
func (c *cursor) infinitiveFollows() bool {
	next, after := c.ahead(1), c.ahead(2)
	if next.kind == adverb || strings.HasSuffix(next.text, "ly") && next.entry.mostlyAdverb() {
		next, after = after, c.ahead(3)
	}
	e := next.entry
	switch {
	case next.kind != content || !e.verb.exists() || e.form != baseForm:
		return next.text == "be"
	case opensObject(after), !e.noun.exists() && !e.adjective.exists():
		return true
	case e.mostlyAdjective() && after.kind != content && c.verb != "set" && c.verb != "turn":
		return true // "leave it to cool", but not "turn it to low"
	case c.last.kind == relative, c.last.kind == verb && takesClause.has(c.last.lemma) && c.last.lemma != "proceed":
		return true // "what to order", "need to park"
	}
	share := votedShare(next)
	afterAdjective := c.last.kind == adjective && c.last.text != "next" && c.last.text != "close"
	switch {
	case takesInfinitive.has(c.verb), c.opened && c.verb == "", directions.has(after.text), afterAdjective:
		share += strongCue
	case c.last.kind == verb, c.last.kind == preposition: // "walk to", "back to"
		share -= weakCue
	}
	return share > half
}
