package english

import "github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"

// isVerb decides whether a content word is a verb, by what precedes it.
func (c *cursor) isVerb(t token) bool {
	e, last := t.entry, c.last
	if c.atClauseStart() {
		return c.opensClause(t)
	}
	if last.kind == infinitive || last.kind == modal || last.lemma == "do" && c.ahead(-1).kind == adverb && e.verb.exists() {
		return e.verb.exists() || !e.adjective.exists()
	}
	if !e.verb.exists() || e.verb.lemma == "have" || e.verb.lemma == "do" {
		return e.verb.exists()
	}
	switch last.kind {
	case pronoun:
		return c.verbAfterPronoun(t)
	case conjunction, punctuation:
		return c.verbInList(t)
	case auxiliary:
		return e.participle() || e.surelyVerb() // "is put"
	case verb:
		return c.verbAfterVerb(t)
	case noun, numeral:
		return c.verbAfterNoun(t)
	case preposition:
		return e.form == ingForm && c.isGerund(t) || c.owesVerb(t) && e.verbShare() > 0.7 || e.form == baseForm && e.onlyVerb() && e.asNoun == 0
	case subordinator:
		return e.form == ingForm && c.isGerund(t) || e.form == pastForm && (!c.nounFollows() || c.last.text == "when") ||
			e.form == baseForm && opensObject(c.ahead(1)) || e.surelyVerb() && !finite(c.ahead(1))
	case relative:
		return e.form != baseForm && e.verbShare() > 0.5 || opensObject(c.ahead(1)) || e.verbShare() > 0.7 ||
			e.form == sForm && c.ahead(1).text == "you"
	case adjective:
		return c.owesVerb(t) && e.verbShare() > 0.5 || e.form == baseForm && opensObject(c.ahead(1))
	}
	return false
}

// owesVerb reports that the main clause may begin here without a comma, as in
// "when ready pour the tea".
func (c *cursor) owesVerb(t token) bool {
	return !c.hasMain && t.entry.form == baseForm && c.ahead(1).kind != auxiliary
}

func (c *cursor) nounFollows() bool {
	next := c.ahead(1)
	return next.kind == content && next.text != "back" && !next.entry.mostlyAdverb() &&
		(next.entry.noun.exists() && next.entry.verbShare() < 0.8 || !next.entry.known())
}

// opensClause tells "press start" from "water boils".
func (c *cursor) opensClause(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case next.kind == auxiliary || next.kind == modal && c.ahead(2).entry.verb.exists() || next.kind == possessive || next.text == "of":
		return e.onlyVerb() || next.text == "of" && e.verbShare() > 0.7
	case opensObject(next):
		return e.verb.exists() || !e.adjective.exists()
	case !e.verb.exists():
		// A word that WordNet has as no verb may still be used as one.
		usedAsVerb := !e.known() || e.asVerb > 1 && e.asNoun == 0 && !e.adjective.exists()
		return usedAsVerb && next.kind != punctuation && next.text != "please" && next.entry.verbShare() < 0.5 && !finite(next)
	case e.form == pastForm && next.text == "please":
		return false
	case e.form == sForm:
		return e.verbShare() > 0.5
	case e.asNoun > 2*e.asVerb && e.verbShare() < 0.1 && next.kind == content && next.entry.form == sForm:
		return false // the corpus knows it as a noun
	case e.form == baseForm && finite(next):
		return e.asNoun == 0 && e.verbShare() > 0.6 || next.entry.verbShare() < 0.5
	}
	return true
}

// finite reports a word that is likely a verb with a subject before it.
func finite(t token) bool {
	return t.kind == content && t.entry.form == sForm && t.entry.verbShare() > 0.4
}

func (c *cursor) verbAfterPronoun(t token) bool {
	e := t.entry
	switch {
	case c.verb == "" || isSubjectPronoun(c.last.text) && c.last.text != "you":
		return true
	case takesBareVerb(c.verb):
		return true
	case c.last.text == "you":
		return e.verbShare() > 0.3
	}
	return e.verbShare() > 0.6 && !e.mostlyAdjective() || opensObject(c.ahead(1))
}

// verbInList tells "add salt and stir" from "add salt and pepper".
func (c *cursor) verbInList(t token) bool {
	e, next := t.entry, c.ahead(1)
	previous := c.ahead(-2)
	switch {
	case opensObject(next) || e.onlyVerb() && !(e.participle() && c.nounFollows()):
		return true
	case previous.kind == verb && previous.entry.form == e.form:
		return true
	case e.participle():
		return !c.nounFollows() && (e.form == pastForm || c.isGerund(t)) && previous.kind != adjective
	}
	share := e.verbShare() + vote(t)
	if e.mostlyAdjective() && previous.kind != adjective && next.kind != content {
		return true // "drain and cool"
	}
	if previous.kind != noun && previous.kind != adjective && previous.kind != punctuation {
		share += 0.4 // there is no noun for it to pair with
	}
	if isDirection(next.text) || c.nounFollows() {
		share += 0.2
	}
	alike := previous.kind == noun && wordnet.CategoryOf(previous.lemma) == wordnet.CategoryOf(e.noun.lemma)
	if next.text == "of" || e.form == sForm || alike && next.kind != content {
		share -= 0.3
	}
	return share > 0.5
}

func (c *cursor) verbAfterVerb(t token) bool {
	e, governor := t.entry, c.last.lemma
	switch e.form {
	case ingForm:
		aspect := takesClause(governor) || governor == "stop" || governor == "finish" || governor == "go"
		return aspect && (e.asNoun == 0 || !c.nounFollows()) || opensObject(c.ahead(1)) || !e.noun.exists() && !c.nounFollows()
	case pastForm:
		return governor == "have" && !c.nounFollows() || opensObject(c.ahead(1)) || !e.noun.exists() && !c.nounFollows()
	case baseForm:
		if opensObject(c.ahead(1)) && (c.owesVerb(t) || !takesTwoObjects(governor) && e.verbShare() > 0.3) {
			return true
		}
		if governor == "let" || governor == "go" || governor == "come" || governor == "help" || c.opened && c.owesVerb(t) {
			return e.verbShare() > 0.5 || !e.noun.exists() || governor == "let" && c.ahead(1).kind != content && e.asNoun == 0
		}
	}
	return false
}

func (c *cursor) verbAfterNoun(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case e.form == baseForm && !opensObject(next) && isCompound(c.last.lemma, t.text, wordnet.Noun):
		return false
	case e.form == ingForm:
		return c.isGerund(t) && (e.asNoun == 0 || opensObject(next))
	case e.form == pastForm:
		return c.last.kind == noun && (!e.noun.exists() || e.verbShare() > 0.7) && (c.verb == "" || !c.nounFollows())
	case next.kind == auxiliary || next.kind == modal || next.text == "of" || finite(next):
		return false
	case c.verb == "" && e.form == sForm:
		return c.last.kind == noun && (e.verbShare()+vote(t) > 0.1 || opensObject(next) || c.opened && next.kind != content || c.i == 1 && e.asNoun == 0)
	case e.onlyVerb():
		return e.asNoun == 0
	case opensObject(next) && !takesTwoObjects(c.verb):
		return e.verbShare() > 0.2
	case c.verb == "" || c.owesVerb(t):
		return e.verbShare()+vote(t) > 0.55 || c.last.text != c.last.lemma && e.verbShare() > 0.2
	case takesBareVerb(c.verb) && c.verb != "have":
		return e.form == baseForm && (e.verbShare() > 0.3 || c.verb == "let" && e.mostlyAdjective())
	}
	// A second clause may follow without a comma: "walk to desk pay for room".
	return e.surelyVerb() && e.verbShare() > 0.9 && (next.kind == content || next.kind == preposition || next.kind == infinitive)
}

// isGerund tells "by turning the knob" from "in boiling water".
func (c *cursor) isGerund(t token) bool {
	e, next := t.entry, c.ahead(1)
	switch {
	case opensObject(next) || isDirection(next.text):
		return true
	case c.nounFollows():
		return t.text == "using" || c.last.kind == subordinator || c.last.text == "by" || c.last.text == "without" ||
			c.last.kind == noun && !e.noun.exists()
	}
	return !e.noun.exists() || e.asNoun == 0 && (c.last.kind == subordinator || e.verb.frequency > 10*e.noun.frequency)
}
