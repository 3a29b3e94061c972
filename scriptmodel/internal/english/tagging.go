package english

import (
	"strings"

	"github.com/jdkato/prose/v3/tag"
)

// consult records the tagger's opinion. It knows few bare imperatives, so a
// step that opens with a verb is shown to it with "I" in front.
func (s sentence) consult(tagger *tag.Tagger) {
	words := make([]string, 0, len(s)+1)
	if first := s.at(0); first.kind == content && first.entry.verb.exists() && first.entry.form == baseForm {
		words = append(words, "I")
	}
	added := len(words)
	for _, t := range s {
		if t.text == "i" {
			t.text = "I"
		}
		words = append(words, t.text)
	}
	for i, t := range tagger.Tag(words)[added:] {
		s[i].tag = t.Tag
	}
}

// A cursor walks over a sentence and knows what the current clause has so far.
type cursor struct {
	s sentence
	i int
	// last is the nearest earlier token that is not an adverb.
	last token
	// verb is the clause's latest verb, or empty while it waits for one.
	verb string
	// opened is set in a clause that a subordinator or relative began.
	opened bool
	// hasMain is set once a clause that is not opened has had a verb.
	hasMain bool
}

func (c *cursor) ahead(n int) token { return c.s.at(c.i + n) }

// assignKinds settles each token's kind and lemma, from left to right.
func (s sentence) assignKinds() {
	c := cursor{s: s, last: s.at(-1)}
	for c.i = range s {
		t := &s[c.i]
		if t.kind == content {
			t.kind = c.contentKind(*t)
		} else {
			t.kind = c.functionKind(*t)
		}
		switch t.kind {
		case noun:
			t.lemma = t.entry.noun.lemma
		case verb, auxiliary:
			t.lemma = t.entry.verb.lemma
		case adjective:
			if t.entry.participle() && !t.entry.noun.exists() {
				t.lemma = t.entry.verb.lemma
			}
		}
		c.pass(*t)
	}
}

func (c *cursor) pass(t token) {
	switch {
	case t.kind == verb || t.kind == auxiliary:
		c.verb = t.lemma
		c.hasMain = c.hasMain || !c.opened
	case t.kind == stop:
		c.verb, c.opened, c.hasMain = "", false, false
	case t.kind == subordinator || t.kind == relative || t.text == "sure":
		c.verb, c.opened = "", true
	case t.kind == punctuation && !c.hasMain:
		c.verb, c.opened = "", false
	}
	if t.kind != adverb {
		c.last = t
	}
}

// functionKind settles the function words that have a second use.
func (c *cursor) functionKind(t token) kind {
	before, next := c.ahead(-1), c.ahead(1)
	afterArticle := before.kind == determiner && isArticle(before.text)
	switch t.kind {
	case modal:
		if t.entry.noun.exists() && (afterArticle || before.kind == preposition || before.kind == adjective ||
			!isSubjectPronoun(before.text) && !next.entry.verb.exists() && next.kind != adverb && next.kind != pronoun) {
			return noun // "a watering can"
		}
	case preposition:
		if afterArticle && before.text != "her" && t.entry.noun.exists() && next.kind != content {
			return noun // "the inside"
		} else if afterArticle && before.text != "her" {
			return adjective // "the on button"
		}
	case infinitive:
		if !c.infinitiveFollows() {
			return preposition
		}
	case determiner:
		if next.kind != content && next.kind != determiner && next.kind != numeral && !isArticle(t.text) ||
			t.text == "her" && next.kind != content {
			return pronoun
		}
	case relative:
		if t.text == "that" && next.kind == content && (before.kind == preposition || before.kind == verb && next.entry.form == baseForm) {
			return determiner
		}
	}
	return t.kind
}

// infinitiveFollows tells "to park the car" from "go to park".
func (c *cursor) infinitiveFollows() bool {
	n := 1
	if c.ahead(1).kind == adverb || strings.HasSuffix(c.ahead(1).text, "ly") && c.ahead(1).entry.mostlyAdverb() {
		n = 2
	}
	next, after := c.ahead(n), c.ahead(n+1)
	switch {
	case next.text == "be":
		return true
	case next.kind != content || !next.entry.verb.exists() || next.entry.form != baseForm:
		return false
	case opensObject(after) || !next.entry.noun.exists() && !next.entry.adjective.exists():
		return true
	case next.entry.mostlyAdjective() && after.kind != content && c.verb != "set" && c.verb != "turn": // "leave it to cool"
		return true
	case c.last.kind == verb && takesClause(c.last.lemma) && c.last.lemma != "proceed", c.last.kind == relative:
		return true
	}
	share := next.entry.verbShare()
	if takesInfinitive(c.verb) || c.opened && c.verb == "" || isDirection(after.text) ||
		c.last.kind == adjective && c.last.text != "next" && c.last.text != "close" {
		share += 0.35
	} else if c.last.kind == verb || c.last.kind == preposition {
		share -= 0.2
	}
	return share+vote(next) > 0.5
}

// vote is the weight of the tagger's opinion on whether a word is a verb.
func vote(t token) float64 {
	const weight = 0.15
	if strings.HasPrefix(t.tag, "VB") {
		return weight
	}
	return -weight
}

// opensObject reports a word that follows a verb far more often than a noun.
func opensObject(t token) bool {
	return t.kind == determiner && t.text != "each" && t.text != "every" || t.kind == pronoun && !isSubjectPronoun(t.text)
}

func (c *cursor) contentKind(t token) kind {
	before := c.ahead(-1)
	switch {
	case t.text == "back" && before.kind != determiner && before.kind != stop && before.text != "in" && before.text != "to":
		return preposition
	case t.text == "like" && (before.kind == noun || before.kind == punctuation):
		return preposition
	case before.kind == determiner && !(c.verb == "" && finite(t) && !isArticle(before.text)) || before.kind == possessive:
		return c.nominal(t)
	case c.isAdverb(t):
		return adverb
	case c.isVerb(t):
		return verb
	}
	return c.nominal(t)
}

func (c *cursor) isAdverb(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case !e.adverb.exists():
		return !e.known() && strings.HasSuffix(t.text, "ly")
	case !e.noun.exists() && !e.verb.exists() && !e.adjective.exists():
		return true
	case c.atClauseStart(): // "first boil water"
		return (!e.verb.exists() || e.mostlyAdverb()) && (next.kind != content || next.entry.verb.exists() || next.entry.mostlyAdverb())
	}
	if next.kind == content && (c.ahead(-1).kind == auxiliary || c.ahead(-1).kind == modal) {
		return e.mostlyAdverb() // "is well covered"
	}
	return e.mostlyAdverb() && next.kind != content && c.last.kind != preposition && c.last.kind != adjective
}

func (c *cursor) atClauseStart() bool {
	return c.last.kind == stop || c.last.kind == punctuation && c.verb == "" && !c.opened ||
		c.last.kind == conjunction && c.verb == "" && c.ahead(-2).kind != noun || c.ahead(-1).text == "then" || c.ahead(-1).text == "please"
}

// nominal tells a noun from an adjective.
func (c *cursor) nominal(t token) kind {
	e, before, next := t.entry, c.ahead(-1), c.ahead(1)
	modifies := next.kind == content && next.text != "back" && !next.entry.mostlyAdverb() &&
		(next.entry.noun.exists() || !next.entry.known() || e.mostlyAdjective()) &&
		!(before.kind == noun && next.entry.adjective.frequency > 10*next.entry.noun.frequency)
	switch {
	case !e.noun.exists() && (e.adjective.exists() || e.participle()):
		return adjective
	case !e.noun.exists() && e.adverb.exists():
		return adverb
	case !e.adjective.exists():
		return noun
	case c.last.kind == auxiliary && !modifies:
		return adjective
	case modifies:
		if e.mostlyAdjective() && e.form != ingForm || e.form == pastForm && before.kind != noun && e.asNoun == 0 {
			return adjective
		}
	case next.kind == conjunction && e.mostlyAdjective() && c.ahead(2).entry.mostlyAdjective():
		return adjective
	case before.kind == determiner || before.kind == adjective || before.kind == possessive:
		if next.kind == numeral && e.mostlyAdjective() || before.kind == adjective && e.adjective.frequency > 10*e.noun.frequency {
			return adjective
		}
	case before.kind == verb && !takesAdjective(before.lemma) && !e.verb.exists() && !e.adverb.exists():
		return noun // "add liquid"
	case e.mostlyAdjective():
		return adjective
	}
	return noun
}
