package english

import "github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"

// Marks on the scale of entry.verbShare. The better a place suits a verb, the
// lower the mark that a word has to pass there.
const (
	seldom       = 0.1
	sometimes    = 0.25
	often        = 0.4
	half         = 0.5
	mostly       = 0.65
	nearlyAlways = 0.85
)

// A corpus settles a word's part of speech if it has one use over so many times
// as often as the other, since some of its words are tagged wrongly.
const clearLead = 2

// What the tagger's opinion and the neighbouring words add to that share.
const (
	taggerVote = 0.15
	weakCue    = 0.2
	strongCue  = 0.35
)

// votedShare is a word's verb share, moved toward the tagger's opinion.
func votedShare(t token) float64 {
	if t.taggedVerb() {
		return t.entry.verbShare() + taggerVote
	}
	return t.entry.verbShare() - taggerVote
}

// isVerb decides whether a content word is a verb, by what precedes it.
func (c *cursor) isVerb(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case c.atClauseStart():
		return c.verbOpensClause(t)
	case c.last.kind == infinitive || c.last.kind == modal:
		return e.verb.exists() || !e.adjective.exists()
	case !e.verb.exists():
		return false
	case e.verb.lemma == "have", e.verb.lemma == "do", c.last.lemma == "do" && c.ahead(-1).kind == adverb: // "do not park"
		return true
	}
	switch c.last.kind {
	case pronoun:
		return c.verbAfterPronoun(t)
	case conjunction, punctuation:
		return c.verbInList(t)
	case verb:
		return c.verbAfterVerb(t)
	case noun, numeral:
		return c.verbAfterNoun(t)
	case preposition:
		return c.verbAfterPreposition(t)
	case subordinator:
		return c.verbAfterSubordinator(t)
	case auxiliary: // "is weighed", "is put"
		return e.participle() || e.surelyVerb()
	case relative: // "that fits", "that suits you"
		return e.form != baseForm && e.verbShare() > half || e.verbShare() > mostly ||
			opensObject(next) || e.form == sForm && next.text == "you"
	case adjective: // "when ready pour the tea"
		return c.owesVerb(t) && e.verbShare() > half || e.form == baseForm && opensObject(next)
	}
	return false
}

// verbOpensClause tells "press start" from "water boils".
func (c *cursor) verbOpensClause(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case next.kind == auxiliary, next.kind == possessive, next.kind == modal && c.ahead(2).entry.verb.exists():
		return e.onlyVerb()
	case next.text == "of": // "dispose of", but not "cup of"
		return e.onlyVerb() || e.verbShare() > mostly
	case opensObject(next):
		return e.verb.exists() || !e.adjective.exists()
	case next.text == "please" && e.form != baseForm: // "enclosed please find"
		return false
	case !e.verb.exists(): // "defuzz sweater", but not "Ann, hurry"
		usedAsVerb := !e.known() || e.asVerb > 1 && e.asNoun == 0 && !e.adjective.exists()
		return usedAsVerb && next.kind != punctuation && next.text != "please" && next.entry.verbShare() < half && !finite(next)
	case e.form == sForm:
		return e.verbShare() > half
	case next.kind == content && next.entry.form == sForm && e.asNoun > clearLead*e.asVerb && e.verbShare() < seldom:
		return false // the corpus knows it as a noun
	case e.form == baseForm && finite(next):
		return e.asNoun == 0 && e.verbShare() > mostly || next.entry.verbShare() < half
	}
	return true
}

// verbAfterPronoun tells "let it rest" from "give it water".
func (c *cursor) verbAfterPronoun(t token) bool {
	e := t.entry
	switch {
	case c.verb == "" || takesBareVerb.has(c.verb):
		return true
	case c.last.text == "you":
		return e.verbShare() > sometimes
	}
	return subjectPronouns.has(c.last.text) || opensObject(c.ahead(1)) || e.verbShare() > mostly && !e.mostlyAdjective()
}

// verbInList tells "add salt and stir" from "add salt and pepper".
func (c *cursor) verbInList(t token) bool {
	e, previous, next := t.entry, c.ahead(-2), c.ahead(1)
	switch {
	case opensObject(next), previous.kind == verb && previous.entry.form == e.form:
		return true
	case e.participle(): // "and waited", but not "and chopped nuts"
		return !c.nounFollows() && (e.onlyVerb() || previous.kind != adjective && (e.form == pastForm || c.isGerund(t)))
	case e.onlyVerb(), e.mostlyAdjective() && previous.kind != adjective && next.kind != content: // "drain and cool"
		return true
	}
	share := votedShare(t)
	if previous.kind != noun && previous.kind != adjective && previous.kind != punctuation {
		share += strongCue // there is no noun for it to pair with
	}
	if directions.has(next.text) || c.nounFollows() {
		share += weakCue
	}
	alike := previous.kind == noun && wordnet.CategoryOf(previous.lemma) == wordnet.CategoryOf(e.noun.lemma)
	if next.text == "of" || e.form == sForm || alike && next.kind != content {
		share -= strongCue
	}
	return share > half
}

// verbAfterVerb tells "start painting" and "go wash" from "buy paint".
func (c *cursor) verbAfterVerb(t token) bool {
	e, governor, next := t.entry, c.last.lemma, c.ahead(1)
	switch {
	case e.participle() && (opensObject(next) || !e.noun.exists() && !c.nounFollows()):
		return true
	case e.form == ingForm:
		aspect := takesClause.has(governor) || governor == "stop" || governor == "finish" || governor == "go"
		return aspect && (e.asNoun == 0 || !c.nounFollows())
	case e.form != baseForm:
		return e.form == pastForm && governor == "have" && !c.nounFollows()
	case opensObject(next) && (c.owesVerb(t) || !takesTwoObjects.has(governor) && e.verbShare() > sometimes):
		return true
	}
	chained := governor == "let" || governor == "go" || governor == "come" || governor == "help"
	return (chained || c.opened && c.owesVerb(t)) && (e.verbShare() > half || !e.noun.exists())
}

// verbAfterNoun tells "the light changes" from "the light switch".
func (c *cursor) verbAfterNoun(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case e.form == ingForm:
		return c.isGerund(t) && (e.asNoun == 0 || opensObject(next))
	case e.form == pastForm: // "the items listed"
		return c.last.kind == noun && (!e.noun.exists() || e.verbShare() > mostly) && (c.verb == "" || !c.nounFollows())
	case next.kind == auxiliary, next.kind == modal, next.text == "of", finite(next),
		e.form == baseForm && !opensObject(next) && isCompound(c.last.lemma, t.text, wordnet.Noun):
		return false
	case e.form == sForm && c.verb == "":
		clauseNeedsIt := c.opened && next.kind != content || c.i == 1 && e.asNoun == 0
		return c.last.kind == noun && (clauseNeedsIt || opensObject(next) || votedShare(t) > seldom)
	case e.onlyVerb():
		return e.asNoun == 0
	case opensObject(next) && !takesTwoObjects.has(c.verb):
		return e.verbShare() > sometimes
	case c.verb == "" || c.owesVerb(t):
		afterPlural := c.last.text != c.last.lemma
		return votedShare(t) > half || afterPlural && e.verbShare() > sometimes
	case takesBareVerb.has(c.verb) && c.verb != "have": // "let the dough rise"
		return e.form == baseForm && (e.verbShare() > sometimes || c.verb == "let" && e.mostlyAdjective())
	}
	// A second clause may follow without a comma: "walk to desk pay for room".
	return e.surelyVerb() && (next.kind == content || next.kind == preposition || next.kind == infinitive)
}

// verbAfterPreposition finds the verbs of "by turning it" and "when it is on pour".
func (c *cursor) verbAfterPreposition(t token) bool {
	e := t.entry
	if e.form == ingForm {
		return c.isGerund(t)
	}
	return c.owesVerb(t) && e.verbShare() > mostly || e.form == baseForm && e.onlyVerb() && e.asNoun == 0
}

// verbAfterSubordinator tells "after paying" and "if needed" from "after lunch".
func (c *cursor) verbAfterSubordinator(t token) bool {
	switch next := c.ahead(1); t.entry.form {
	case ingForm:
		return c.isGerund(t)
	case pastForm:
		return !c.nounFollows() || c.last.text == "when"
	case baseForm:
		return opensObject(next) || t.entry.surelyVerb() && !finite(next)
	}
	return false
}

// isGerund tells "by turning the knob" from "in boiling water".
func (c *cursor) isGerund(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case opensObject(next) || directions.has(next.text):
		return true
	case c.nounFollows():
		return t.text == "using" || c.last.kind == subordinator || c.last.text == "by" || c.last.text == "without" ||
			c.last.kind == noun && !e.noun.exists()
	}
	return !e.noun.exists() || e.asNoun == 0 && (c.last.kind == subordinator || e.verb.frequency > overwhelming*e.noun.frequency)
}
