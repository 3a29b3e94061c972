package english

import "github.com/jdkato/prose/v3/tag"

// consult records the tagger's opinion. It knows few bare imperatives, so a
// step that opens with a verb is shown to it with "I" in front.
func (s sentence) consult(tagger *tag.Tagger) {
	words := make([]string, 0, len(s)+1)
	if first := s.at(0); first.kind == content && first.entry.verb.exists() && first.entry.form == baseForm {
		words = append(words, "I")
	}
	added := len(words)
	for _, t := range s {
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
	// past is set once the sentence has had a verb in the past tense.
	past bool
}

func (c *cursor) ahead(n int) token { return c.s.at(c.i + n) }

// assignKinds settles each token's kind and lemma, from left to right.
func (s sentence) assignKinds(prose bool) {
	c := cursor{s: s, last: s.at(-1)}
	for c.i = range s {
		t := &s[c.i]
		t.kind = c.kindOf(*t, prose)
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

func (c *cursor) kindOf(t token, prose bool) kind {
	if prose {
		if k, settled := c.narratedKind(t); settled {
			return k
		}
	}
	if t.kind == content {
		return c.contentKind(t)
	}
	return c.secondUse(t)
}

func (c *cursor) pass(t token) {
	switch {
	case t.kind == verb || t.kind == auxiliary:
		c.verb = t.lemma
		c.past = c.past || t.tag == "VBD"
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

// atClauseStart reports a place where an imperative may stand.
func (c *cursor) atClauseStart() bool {
	if before := c.ahead(-1).text; before == "then" || before == "please" {
		return true
	}
	switch c.last.kind {
	case punctuation:
		return c.verb == "" && !c.opened
	case conjunction:
		return c.verb == "" && c.ahead(-2).kind != noun
	}
	return c.last.kind == stop
}

// owesVerb reports that the main clause may begin here without a comma, as in
// "when ready pour the tea".
func (c *cursor) owesVerb(t token) bool {
	return !c.hasMain && t.entry.form == baseForm && c.ahead(1).kind != auxiliary
}

// nounFollows reports that the next word is likely to be a noun.
func (c *cursor) nounFollows() bool {
	next := c.ahead(1)
	return mayBeNominal(next) && (next.entry.noun.exists() && next.entry.verbShare() < nearlyAlways || !next.entry.known())
}

func mayBeNominal(t token) bool {
	return t.kind == content && t.text != "back" && !t.entry.mostlyAdverb()
}

// opensObject reports a word that follows a verb far more often than a noun.
func opensObject(t token) bool {
	return t.kind == determiner && t.text != "each" && t.text != "every" || t.kind == pronoun && !subjectPronouns.has(t.text)
}

// finite reports a word that is likely a verb with a subject before it.
func finite(t token) bool {
	return t.kind == content && t.entry.form == sForm && t.entry.verbShare() > often
}
