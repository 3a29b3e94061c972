package english

import (
	"slices"
	"strings"
	"unicode"
)

// A Clause is the analysis of one piece of prose. Its Step also holds the
// object that the verb shares with the next, or that a pronoun stands for.
type Clause struct {
	Step
	// Gist is the piece as a list would have it, to name an event by: "and then
	// I poured the tea," has the gist "pour the tea".
	Gist string
	// VerbField counts the piece's space-separated fields before that of its main verb.
	// It is -1 if there is none.
	VerbField int
	// Sentence counts the write-up's sentences from 0.
	Sentence int
	Grammar
}

// Grammar tells how a clause is built.
type Grammar struct {
	// Opener is the word that ties the clause to another, such as "because",
	// "which" or "to".
	Opener string
	// Helpers are the lemmas of the modals, auxiliaries and light verbs that
	// lead to the main verb.
	Helpers []string
	// Subject is the pronoun or head noun of its subject, which after "and" may
	// be that of the clause before.
	Subject string
	// Particle is the main verb's own, if it has one.
	Particle string
	// Imperative marks an order: a bare verb with no subject.
	Imperative, Negated bool
}

// ParseProse analyses a write-up's pieces, each in the light of its sentence and
// of what came before. The pieces are given sentence by sentence.
func (p *Parser) ParseProse(sentences [][]string) []Clause {
	var clauses []Clause
	var topics topics
	for number, pieces := range sentences {
		fields := strings.Fields(strings.Join(pieces, " "))
		s, first := p.tokens(fields), len(clauses)
		var spans []span
		at := span{}
		for _, piece := range pieces {
			at = span{s: s, from: at.to, to: at.to, fields: fields, end: at.end + len(strings.Fields(piece))}
			for at.to < len(s) && s[at.to].field < at.end {
				at.to++
			}
			clause := Clause{Step: plainStep(split(piece)), Gist: piece}
			if s != nil {
				var previous *Grammar
				if len(clauses) > first {
					previous = &clauses[len(clauses)-1].Grammar
				}
				clause = at.clause(piece, previous)
			}
			clause.Sentence, clause.VerbField = number, -1
			if v := at.main(); v >= 0 {
				clause.VerbField = s[v].field - (at.end - len(strings.Fields(piece)))
			}
			clauses, spans = append(clauses, clause), append(spans, at)
		}
		topics.supplyObjects(clauses[first:], spans)
	}
	return clauses
}

// A span is the tokens of one piece, within their sentence.
type span struct {
	s        sentence
	from, to int
	fields   []string // of the sentence
	end      int      // the first field after the piece
}

// main returns the index of the main verb, or -1.
func (at span) main() int {
	for i := at.from; i < at.to; i++ {
		if at.s[i].class == OtherVerb {
			return i
		}
	}
	return -1
}

func (at span) clause(piece string, previous *Grammar) Clause {
	own, v := slices.Clone(at.s[at.from:at.to]), at.main()
	if v < 0 {
		return Clause{Step: own.step(), Gist: piece}
	}
	own[v-at.from].class = MainVerb
	if at.s[v].kind != verb {
		own[v-at.from].class = LightVerb
	}
	g, subject := at.grammar(v, previous)
	if subject >= 0 {
		own[subject-at.from].subject = true
	}
	c := Clause{Step: own.step(), Gist: at.gist(subject, v, g), Grammar: g}
	c.Verb = at.s[v].lemma
	// The verb comes first, as it does in a list's step.
	if i := slices.IndexFunc(c.Words, func(w Word) bool { return w.Class == MainVerb }); i > 0 {
		c.Words = slices.Concat(c.Words[i:], c.Words[:i])
	}
	return c
}

// grammar describes the clause of the verb at v, and returns the index of its
// subject or -1. Previous is that of the sentence's clause before, if any.
func (at span) grammar(v int, previous *Grammar) (g Grammar, subject int) {
	s, group := at.s, v
	for s[group].helper > at.from {
		group = s[group].helper - 1
		g.Helpers = append(g.Helpers, s[group].lemma)
	}
	for i := at.to - 1; i >= at.from; i-- {
		g.Negated = g.Negated || negations.has(s[i].text)
		if i > v && s[i].class == Particle {
			g.Particle = s[i].lemma
		}
	}
	g.Opener, subject = at.opening(group)
	if subject >= 0 {
		g.Subject = s[subject].lemma
	} else if previous != nil && g.Opener == "" && (s[at.from].kind == conjunction || s.at(at.from-1).kind == punctuation) {
		// In "when it boils, add salt" the order has a subject of its own.
		if s[group].entry.form != baseForm || previous.Opener == "" || s[at.from].kind == conjunction && s.at(at.from-1).kind != punctuation {
			g.Subject = previous.Subject
		}
		if previous.Opener == "to" && s[group].entry.form == baseForm && s[at.from].kind == conjunction {
			g.Opener = "to"
		}
	}
	g.Imperative = g.Subject == "" && g.Opener == "" && s[group].kind == verb && s[group].entry.form == baseForm && s[group].tag != "VBD"
	return g, subject
}

// opening reads the words before the first verb, which is at group.
func (at span) opening(group int) (opener string, subject int) {
	s, subject := at.s, -1
	for i := at.from; i < group; i++ {
		switch t := s[i]; {
		case t.kind == punctuation && t.text != "(":
			opener, subject = "", -1 // what came before was a phrase of its own
		case (t.kind == subordinator || t.kind == relative) && opener == "", t.kind == infinitive,
			t.kind == preposition && i == group-1 && s[group].entry.form == ingForm:
			opener = t.text
		case subjectPronouns.has(t.text):
			subject = i
		case t.class == Head || t.kind == pronoun && !subjectPronouns.has(s.at(i-1).text):
			// Not the desk of "the man at the desk", nor that of "at the desk".
			if before := s.at(s.phraseStart(at.from, i+1) - 1); before.kind != preposition || before.text == "for" {
				subject = i
			}
		}
	}
	return opener, subject
}

// gist drops what leads up to the action, and the speaker as its subject.
func (at span) gist(subject, v int, g Grammar) string {
	s := at.s
	var words []string
	switch t := s[v]; {
	case subject >= 0 && !wordList("i we you").has(s[subject].text):
		words = at.fields[s[s.phraseStart(at.from, subject+1)].field:at.end]
	case t.kind != verb || g.Negated || slices.Contains(g.Helpers, "be") && t.entry.form == pastForm || slices.Contains(g.Helpers, "let") || slices.Contains(g.Helpers, "allow"):
		from := max(s.groupStart(v), at.from)
		if subject >= 0 {
			from = subject
		}
		words = at.fields[s[from].field:at.end]
	default:
		words = slices.Clone(at.fields[t.field:at.end])
		if strings.EqualFold(trimMarks(words[0]), t.text) {
			words[0] = t.lemma
		}
	}
	return trimMarks(strings.Join(words, " "))
}

func trimMarks(text string) string {
	if strings.Count(text, "(") != strings.Count(text, ")") {
		text = strings.Trim(text, "().")
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,;:!-–—", r) })
}
