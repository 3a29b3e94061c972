package english

// countUses notes in their entries the words whose place leaves little doubt
// about what they are.
func (s sentence) countUses() {
	for i, t := range s {
		switch {
		case t.kind == preposition && s.at(i-1).kind == content && s.at(i-2).kind != stop:
			s.objectOf(i).entry.countPlace(t.text) // it follows no verb, so it is no particle
		case t.kind != content:
		case s.isPlainVerb(i):
			t.entry.asVerb++
		case s.isPlainNoun(i):
			t.entry.asNoun++
		}
	}
}

// isPlainVerb reports a base form that opens a clause.
func (s sentence) isPlainVerb(i int) bool {
	before := s.at(i - 1)
	return s[i].entry.form == baseForm && (before.kind == stop || before.text == "i" || before.text == "then")
}

// isPlainNoun reports the last word of "the pan", "into pan." and "put pan in".
func (s sentence) isPlainNoun(i int) bool {
	e, before, after := s[i].entry, s.at(i-1), s.at(i+1)
	if before.kind == determiner {
		return after.kind != content
	}
	if !e.noun.exists() || e.participle() || e.mostlyAdverb() || e.adjective.frequency > e.noun.frequency {
		return false
	}
	if s.at(i-2).kind == determiner && before.kind == content && e.form == baseForm {
		return after.kind == stop // "the tank cover"
	}
	afterImperative := i == 1 && before.entry.verb.frequency > before.entry.noun.frequency
	return before.kind == preposition && after.kind == stop || afterImperative && after.kind == preposition
}

// objectOf returns the last word of the short phrase after i.
func (s sentence) objectOf(i int) token {
	const reach = 4
	for end := i + reach; i < end && (s.at(i+1).entry.kind == content || s.at(i+1).entry.kind == determiner); {
		i++
	}
	return s.at(i)
}

func (e *entry) countPlace(preposition string) {
	if e.asPlace == nil {
		e.asPlace = map[string]int{}
	}
	e.asPlace[preposition]++
}
