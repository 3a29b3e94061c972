package text

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// A Step is what the parser made of one step. Its words are lemmas.
type Step struct {
	// Predicate is what is left without the noun phrases, as in the thesis.
	Predicate []string `json:"predicate,omitempty"`
	// Content holds the first few verbs, nouns and particles.
	Content []string `json:"content,omitempty"`
	// Stems are all its distinct words in any language, cut short in place of a lemma.
	Stems []string `json:"stems,omitempty"`
	// Verb is the main verb and Particle its particle. Either may be empty.
	Verb     string    `json:"verb,omitempty"`
	Particle string    `json:"particle,omitempty"`
	Mentions []Mention `json:"mentions,omitempty"`
	// Plain marks a step that was not taken for English, but only cut into words.
	Plain bool `json:"plain,omitempty"`
	// Aside is the chance that a piece of prose is no event, by its grammar, its
	// place and how widely its words recur. It is 0 for any other step.
	Aside float64 `json:"aside,omitempty"`
	// Gist is what [Text.Wording] returns for a piece of prose.
	Gist string `json:"gist,omitempty"`
	// Vector is the step's meaning in the text's [Space], if that is known.
	Vector Vector `json:"vector,omitempty"`
}

// A Mention is a noun phrase, with the preposition and verb that govern it.
type Mention struct {
	Head        string `json:"head"`
	Preposition string `json:"preposition,omitempty"`
	Verb        string `json:"verb,omitempty"`
	Subject     bool   `json:"subject,omitempty"`
}

// A Focus chooses among the words of a step.
type Focus string

const (
	// ContentWords are those of [Step.Content].
	ContentWords Focus = "content"
	// Predicates are those of [Step.Predicate]. Nouns then count as participants only.
	Predicates Focus = "predicate"
)

// Words returns the words in focus.
func (s *Step) Words(focus Focus) []string {
	if focus == Predicates {
		return s.Predicate
	}
	return s.Content
}

// Words returns the words that the model counts in step i.
func (t *Text) Words(i int) []string { return t.Steps[i].Words(t.Focus) }

func newStep(parsed english.Step) Step {
	step := Step{Predicate: parsed.Predicate, Content: contentWords(parsed), Verb: parsed.Verb, Particle: particle(parsed), Plain: !parsed.English}
	for _, m := range parsed.Mentions {
		step.Mentions = append(step.Mentions, Mention{m.Head, m.Preposition, m.Verb, m.Subject})
	}
	return step
}

// Heads returns the head of each mention.
func (s *Step) Heads() []string {
	heads := make([]string, len(s.Mentions))
	for i, m := range s.Mentions {
		heads[i] = m.Head
	}
	return heads
}

// corrected returns the step as a given parse has it. One that only repeats the
// parser corrects nothing, and so loses nothing that a parse cannot say.
func (s Step) corrected(given *corpus.Parse) Step {
	same := func(a, b []string) bool { return strings.Join(a, " ") == strings.Join(b, " ") }
	if given == nil || same(given.Predicate, s.Predicate) && same(given.Participants, s.Heads()) {
		return s
	}
	return newStep(english.FromParse(given.Predicate, given.Participants))
}

func particle(step english.Step) string {
	afterVerb := false
	for _, word := range step.Words {
		if word.Class == english.Particle && afterVerb {
			return word.Lemma
		}
		if word.Class == english.MainVerb || word.Class == english.OtherVerb {
			afterVerb = word.Class == english.MainVerb
		}
	}
	return ""
}

// maxContentWords keeps a long sentence from outweighing the order. Its first
// words name the event, and the rest is detail.
const maxContentWords = 4

// contentWords returns the words that tell the extended model of a step's event.
func contentWords(step english.Step) []string {
	var words []string
	for _, subordinate := range []bool{false, true} {
		for _, word := range step.Words {
			if word.Subordinate != subordinate || slices.Contains(words, word.Lemma) {
				continue
			}
			if !step.English || isContent(word) && len(words) < maxContentWords {
				words = append(words, word.Lemma)
			}
		}
		if len(words) > 0 {
			break
		}
	}
	return words
}

func isContent(word english.Word) bool {
	switch word.Class {
	case english.MainVerb, english.OtherVerb, english.Head, english.Modifier:
		return true
	case english.Particle, english.Preposition:
		return slices.Contains([]string{"on", "off", "up", "down", "in", "out"}, word.Lemma)
	}
	return false
}
