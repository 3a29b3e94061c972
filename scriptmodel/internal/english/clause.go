package english

// markClauses finds subjects, subordinate clauses, light verbs and the main verb.
func (s sentence) markClauses() {
	s.markSubjects()
	s.markLightVerbs()
	s.markSubordinate()
	s.markMainVerb()
}

func isVerbal(t token) bool { return t.kind == verb || t.kind == auxiliary || t.kind == modal }

// skipAdverbs returns the first index from i on that holds no adverb. It looks
// a few words ahead at most, which keeps the parser linear.
func (s sentence) skipAdverbs(i int) int {
	const reach = 3
	for end := i + reach; i < end && s.at(i).kind == adverb; {
		i++
	}
	return i
}

func (s sentence) markSubjects() {
	for i, t := range s {
		next := s.at(s.skipAdverbs(i + 1))
		s[i].subject = t.class == Head && isVerbal(next) && agrees(next, t)
	}
}

// agrees reports a verb whose form suits a noun as its subject.
func agrees(v, subject token) bool {
	plural := subject.text != subject.lemma
	return v.kind != verb || v.entry.form == sForm || v.entry.form == baseForm && plural
}

func (s sentence) markLightVerbs() {
	for i, t := range s {
		if t.kind != verb && t.kind != auxiliary {
			continue
		}
		j := s.skipAdverbs(i + 1)
		next := s.at(j)
		switch {
		case next.text == "sure" || next.text == "certain":
			s[i].class, s[j].class = LightVerb, LightVerb
		case next.kind == infinitive && (takesClause.has(t.lemma) || t.text == "going"),
			isVerbal(next) && (takesClause.has(t.lemma) || t.lemma == "do" || t.lemma == "go" && next.entry.form == baseForm),
			t.lemma == "go" && s.at(i+1).text == "ahead":
			s[i].class = LightVerb
		}
	}
}

// markSubordinate marks from each subordinator, relative or purposive "to" to
// the end of its clause.
func (s sentence) markSubordinate() {
	var inside, bracketed, hasMain, hasVerb bool
	for i, t := range s {
		before := s.at(i - 1)
		switch {
		case t.text == "(" || t.text == ")":
			bracketed = t.text == "("
		case t.kind == stop:
			inside, hasMain = false, false
		case t.kind == punctuation || t.text == "then":
			inside = false
		case t.kind == subordinator, t.kind == relative && before.class != LightVerb,
			t.kind == infinitive && hasMain && before.class != LightVerb && before.kind != verb,
			subjectPronouns.has(t.text) && before.class == Head && hasMain:
			inside, hasVerb = true, false
		case inside && !hasMain && s.resumesMain(i, hasVerb):
			inside = false
		}
		s[i].subordinate = inside || bracketed
		hasVerb = hasVerb || isVerbal(t)
		hasMain = hasMain || t.class == OtherVerb && !s[i].subordinate
	}
}

// resumesMain reports that the main clause goes on at i without a comma.
func (s sentence) resumesMain(i int, hasVerb bool) bool {
	t, before := s[i], s.at(i-1)
	if subjectPronouns.has(t.text) {
		return before.kind != subordinator && before.kind != relative && before.kind != conjunction
	}
	if t.kind != verb || t.entry.form != baseForm || subjectPronouns.has(before.text) {
		return false
	}
	switch before.kind {
	case infinitive, modal, auxiliary, conjunction, subordinator:
		return false
	case noun:
		return hasVerb || !before.subject
	}
	return before.text != "not"
}

// markMainVerb picks the first full verb outside subordinate clauses, or else
// the nearest thing to one.
func (s sentence) markMainVerb() {
	best, bestRank := -1, 0
	for i, t := range s {
		rank := 0
		switch {
		case t.class == OtherVerb && !t.subordinate:
			rank = 4
		case (t.kind == verb || t.kind == auxiliary) && !t.subordinate:
			rank = 3
		case t.class == OtherVerb:
			rank = 2
		case t.kind == auxiliary:
			rank = 1
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	if best >= 0 {
		s[best].class = MainVerb
	}
}
