package english

import (
	"strings"
	"unicode"
)

// Cut cuts a sentence before each action but the first: "peel and chop the
// onions, then fry them" becomes "peel", "and chop the onions," and "then fry
// them". The pieces are verbatim, and only spaces are left out between them.
// A sentence that is not English stays whole.
func (p *Parser) Cut(text string) []string {
	fields := strings.Fields(text)
	s := p.tokens(fields)
	var pieces []string
	taken, previous := 0, -1
	for i, t := range s {
		if t.class != OtherVerb {
			continue
		}
		if previous >= 0 {
			if field := s[s.clauseStart(previous, i)].field; field > s[previous].field {
				var piece string
				piece, text = cutFields(text, fields[taken:field])
				pieces, taken = append(pieces, piece), field
			}
		}
		previous = i
	}
	if text = strings.TrimSpace(text); text != "" {
		pieces = append(pieces, text)
	}
	return pieces
}

// tokens returns the tagged sentence, which the caller must not change.
func (p *Parser) tokens(fields []string) sentence {
	key := strings.Join(fields, " ")
	p.mu.Lock()
	s, ok := p.narrated[key]
	p.mu.Unlock()
	if !ok {
		s = p.narrate(fields)
		p.mu.Lock()
		p.narrated[key] = s
		p.mu.Unlock()
	}
	return s
}

// cutFields cuts a text after the given fields, with which it begins.
func cutFields(text string, fields []string) (before, after string) {
	after = text
	for _, field := range fields {
		after = strings.TrimLeftFunc(after, unicode.IsSpace)[len(field):]
	}
	return strings.TrimSpace(text[:len(text)-len(after)]), after
}

// groupStart returns the first of the light verbs that lead to the verb at i,
// or i if there are none.
func (s sentence) groupStart(i int) int {
	for s[i].helper > 0 {
		i = s[i].helper - 1
	}
	return i
}

// clauseStart returns where the clause of the verb at i begins, which is after
// the verb at previous.
func (s sentence) clauseStart(previous, i int) int {
	floor := previous + 1
	start := max(s.groupStart(i), floor)
	lead := start // the verb's adverbs reach back to here
	for lead > floor && s[lead-1].kind == adverb {
		lead--
	}
	before := s[lead-1]
	switch {
	case lead == floor:
	case before.kind == infinitive:
		start = s.infinitiveStart(floor, lead-1)
	case s[start].entry.form == ingForm && before.kind == preposition && !directions.has(before.text):
		start = lead - 1 // "by turning"
	case before.inPhrase && s.hasSubject(floor, lead, start):
		start = s.subjectStart(floor, lead)
	case !before.inPhrase:
		start = lead
	}
	for start > floor && s.opensClause(start-1) {
		start--
	}
	return s.leadStart(floor, start)
}

// hasSubject reports whether the phrase that ends before end is the subject of
// the verb at i, and not what it describes, as in "a plate lined with paper".
func (s sentence) hasSubject(floor, end, i int) bool {
	t, last := s[i], s[end-1]
	opening := s[s.phraseStart(floor, end)-1].kind
	switch {
	case subjectPronouns.has(last.text) || subjectPronouns.has(s[end-2].text) || t.kind == modal:
		return true
	case t.entry.form == ingForm, s[i-1].text == "then":
		return false
	case t.kind != verb, opening == subordinator, opening == relative:
		return true
	case t.entry.form == baseForm:
		return t.tag != "VB" || last.kind == pronoun || t.lemma == "let"
	case t.entry.form == pastForm && !opensObject(s.at(i+1)):
		return opening == conjunction || opening == punctuation || t.tag == "VBD" && s.at(i+1).kind != stop
	}
	return true
}

// infinitiveStart takes in the words that belong to the "to" at i, as in "in
// order to" and "for the water to boil".
func (s sentence) infinitiveStart(floor, i int) int {
	if i-2 >= floor && s[i-1].text == "order" && s[i-2].text == "in" {
		return i - 2
	}
	j := i
	for j > floor && (s[j-1].inPhrase || s[j-1].text == "of") {
		j--
	}
	if j > floor && j < i && s[j-1].text == "for" && (s[floor-1].lemma == "wait" || s[floor-1].kind == auxiliary) {
		return j - 1
	}
	return i
}

// subjectStart returns where the subject that ends before end begins.
func (s sentence) subjectStart(floor, end int) int {
	start := s.phraseStart(floor, end)
	// A longer subject, such as "my wife and I" or "the man at the desk", is
	// known by the opening of a clause before it.
	for j := start; j-1 > floor && s[j-2].inPhrase; {
		paired := s[j-1].text == "and"
		if !paired && (s[j-1].kind != preposition || subjectPronouns.has(s[start].text)) {
			break
		}
		j = s.phraseStart(floor, j-1)
		if k := s[j-1].kind; j > floor && (k == subordinator && s[j-1].text != "as" || k == relative || k == stop ||
			(k == conjunction || k == punctuation) && (!paired || s[start].text == "i" && s[j].text == "my")) {
			return j
		}
	}
	return start
}

// phraseStart returns where the noun phrase that ends before end begins.
func (s sentence) phraseStart(floor, end int) int {
	i := end - 1
	for i > floor && s[i].kind != pronoun && s[i].kind != determiner && s[i-1].inPhrase && s[i-1].kind != pronoun {
		i--
	}
	if i > floor && (s[i-1].text == "all" || subjectPronouns.has(s[i-1].text) && (s[i].text == "all" || s[i].text == "both")) {
		i--
	}
	return i
}

// opensClause reports a word that belongs to the clause after it.
func (s sentence) opensClause(i int) bool {
	t, before := s[i], s.at(i-1)
	switch t.kind {
	case conjunction, subordinator, relative:
		return true
	case adverb:
		return t.text == "then" || t.text == "instead" || t.text == "rather" || t.text == "there" && s.at(i+1).kind == auxiliary ||
			before.kind == conjunction || before.kind == subordinator || before.kind == punctuation
	case preposition:
		return s.at(i+1).text == "which" || t.text == "like"
	}
	return t.text == "("
}

// leadStart moves a clause's start back over a phrase that leads into it, as in
// "; after that, we left" and ", and in the end it worked".
func (s sentence) leadStart(floor, start int) int {
	for j := start - 1; j > floor-1; j-- {
		t, next := s[j], s.at(j+1)
		switch {
		case t.kind == stop:
			return j + 1
		case s[start].kind == conjunction:
		case t.kind == conjunction && s[j-1].kind == punctuation && (next.kind == preposition || next.kind == subordinator || next.kind == adverb),
			t.text == "then" && t.field != s[j-1].field && s[j-1].kind != conjunction:
			return j
		case t.kind == conjunction && (next.text == "then" || next.text == "after"):
			return j
		}
	}
	return start
}
