package english

import (
	"slices"
)

// A Step is the analysis of one step's text.
type Step struct {
	// Predicate holds the lemmas left when noun phrases and conjunctions are
	// taken out, as in section 4.1 of Frermann (2013).
	Predicate []string
	// Verb is the main verb's lemma, or empty.
	Verb     string
	Mentions []Mention
	// Words holds every word in order but articles, pronouns and punctuation.
	Words []Word
	// English is false if the text was only cut into words. They then make up
	// the predicate, have the class Other, and there are no mentions.
	English bool
}

// A Mention is a noun phrase.
type Mention struct {
	// Head is the head noun's lemma.
	Head string
	// Preposition and Verb are the lemmas that govern the phrase, if any.
	Preposition, Verb string
	Subject           bool
}

// A Word is a lemma with its part in the step.
type Word struct {
	Lemma string
	Class Class
	// Subordinate marks a clause of time, condition or purpose, or a relative
	// clause: it says less about the step's own event.
	Subordinate bool
}

// A Class is the part that a word plays in its step.
type Class uint8

// The classes of words.
const (
	Other     Class = iota
	MainVerb        // at most one in a step
	OtherVerb       // any further full verb
	LightVerb       // an auxiliary, a modal, or the likes of "make sure" and "begin to"
	Head            // the head of a noun phrase
	Modifier        // a noun before the head
	Adjective
	Adverb
	Particle // "off" in "take off your coat"
	Preposition
	Number
)

// FromParse returns the step whose predicate and participants are given. It
// takes the words as they are but for their letter case, which must be the
// parser's, and the first that is not a function word as the verb.
func FromParse(predicate, participants []string) Step {
	predicate, participants = foldAll(predicate), foldAll(participants)
	step := Step{Predicate: predicate, English: true}
	for _, lemma := range predicate {
		class := OtherVerb
		switch {
		case particles.has(lemma):
			class = Particle
		case functionKind(lemma) == preposition || functionKind(lemma) == infinitive:
			class = Preposition
		case step.Verb == "":
			class, step.Verb = MainVerb, lemma
		}
		step.Words = append(step.Words, Word{Lemma: lemma, Class: class})
	}
	for _, head := range participants {
		step.Words = append(step.Words, Word{Lemma: head, Class: Head})
		step.Mentions = append(step.Mentions, Mention{Head: head, Verb: step.Verb})
	}
	return step
}

func foldAll(words []string) []string {
	folded := slices.Clone(words)
	for i, word := range folded {
		folded[i] = fold(word)
	}
	return folded
}

// step gathers what the earlier stages wrote on the tokens.
func (s sentence) step() Step {
	step := Step{English: true, Mentions: s.mentions()}
	for _, t := range s {
		if t.kind == punctuation || t.kind == stop || t.kind == possessive ||
			t.kind == pronoun || t.kind == determiner && articles.has(t.text) {
			continue
		}
		step.Words = append(step.Words, Word{t.lemma, t.class, t.subordinate})
		if t.class == MainVerb {
			step.Verb = t.lemma
		}
		if !t.inPhrase && t.class != Other {
			step.Predicate = append(step.Predicate, t.lemma)
		}
	}
	return step
}

func (s sentence) mentions() []Mention {
	var (
		mentions   []Mention
		verb, prep string
		waiting    int // mentions from here on have met no verb
	)
	for _, t := range s {
		switch {
		case t.class == Head:
			m := Mention{Head: t.lemma, Preposition: prep, Verb: verb}
			if t.subject {
				m.Verb, m.Subject = "", true
			}
			mentions = append(mentions, m)
		case t.class == Preposition:
			prep = t.lemma
		case t.class == MainVerb || t.class == OtherVerb:
			verb, prep = t.lemma, ""
			for ; waiting < len(mentions); waiting++ {
				if mentions[waiting].Verb == "" {
					mentions[waiting].Verb = verb
				}
			}
		case t.kind == stop || t.kind == subordinator:
			verb, prep = "", ""
		case !t.inPhrase && t.kind != conjunction && t.kind != punctuation:
			prep = ""
		}
	}
	return mentions
}
