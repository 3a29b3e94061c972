package text

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Features hold all that the chains and the event model read of a text's steps.
// Those of new write-ups are in the numbers of the text that was fitted.
type Features struct {
	Steps []StepFeatures
	// Write-up d has the steps from Starts[d] to before Starts[d+1].
	Starts []int
	*Lexicon

	text *Text
	// fitted is nil unless the lexicon is that of other features.
	fitted *Features
	spaces
}

// StepFeatures describe one step.
type StepFeatures struct {
	// Stems and Content number the words of a [Step].
	Stems, Content []int
	// Terms is the TF-IDF vector of length 1 over those of them that recur.
	Terms numeric.Sparse
	// Known is the share of its content words that other steps of the fitted text have.
	Known float64
	// Place runs from 0 to 1 along the write-up.
	Place float64
	// Length is the log of one more than its number of stems.
	Length float64
	// Aside is that of its [Step].
	Aside float64
	// Class numbers its [Class], and Wording its text within that class.
	Class, Wording int
	// Example numbers the name of the event that a user made it an example of.
	Example int

	Activity, NonAnswer, Plain, Negative, Question bool
}

// SameWording reports whether two steps have one text, which the fitted text has too.
func (s *StepFeatures) SameWording(other *StepFeatures) bool {
	return s.Wording != Unknown && s.Wording == other.Wording
}

// Unknown is the number of whatever the fitted text lacks, and of no example.
const Unknown = -1

// A Class is a speaker or an activity. Steps of two classes are never one event.
type Class struct{ Speaker, Activity string }

// A Lexicon numbers what a fitted text has.
type Lexicon struct {
	Classes  numeric.Numbering[Class]
	Examples Vocabulary
	// NumTerms counts the words that recur.
	NumTerms int

	stems, content Vocabulary
	wordings       numeric.Numbering[wording]
	// terms has the stems and then the content words. One that does not recur has the value 0.
	terms []numeric.Entry
	// recurs counts the steps with each content word.
	recurs []int
}

type wording struct {
	class int
	key   string
}

// NumWordings counts the distinct texts.
func (l *Lexicon) NumWordings() int { return len(l.wordings.Values) }

// NumWords counts the distinct stems and content words.
func (l *Lexicon) NumWords() (stems, content int) { return len(l.stems.Values), len(l.content.Values) }

// ESD returns the steps of write-up d.
func (f *Features) ESD(d int) []StepFeatures { return f.Steps[f.Starts[d]:f.Starts[d+1]] }

// NumESDs counts the write-ups.
func (f *Features) NumESDs() int { return len(f.Starts) - 1 }

// Text returns what the features describe.
func (f *Features) Text() *Text { return f.text }

// Features works them out on first use.
func (t *Text) Features() *Features {
	t.featuresOnce.Do(func() {
		f := &Features{Steps: make([]StepFeatures, len(t.Steps)), Lexicon: &Lexicon{}, text: t}
		if source := t.source(); source != t {
			f.fitted = source.Features()
			f.Lexicon = f.fitted.Lexicon
		}
		f.describe()
		if f.fitted == nil {
			f.weighTerms()
		}
		for i := range f.Steps {
			f.setTerms(&f.Steps[i])
		}
		t.features = f
	})
	return t.features
}

// number adds a value to the lexicon of a fitted text, and only looks it up for another.
func number[T comparable](f *Features, numbering *numeric.Numbering[T], value T) int {
	if f.fitted == nil {
		return numbering.Add(value)
	}
	if n, ok := numbering.Find(value); ok {
		return n
	}
	return Unknown
}

func (f *Features) numberAll(vocabulary *Vocabulary, words []string) []int {
	numbers := make([]int, len(words))
	for i, word := range words {
		numbers[i] = number(f, vocabulary, word)
	}
	return numbers
}

func (f *Features) describe() {
	t, places := f.text, f.text.Places()
	unknownRoles := false
	for at := range t.All() {
		if at.Place == 0 {
			f.Starts, unknownRoles = append(f.Starts, at.Index), f.fitted != nil && t.hasUnknownRoles(&t.Corpus.ESDs[at.ESD])
		}
		read, typed, class := t.Steps[at.Index], at.Step.Text, Class{Speaker: t.Speaker(at.Step)}
		if t.IsActivity(at.Step) {
			class = Class{Activity: activityName(typed)}
		} else if unknownRoles {
			class.Speaker = at.Step.Speaker
		}
		step := StepFeatures{
			Stems: f.numberAll(&f.stems, read.Stems), Content: f.numberAll(&f.content, read.Content),
			Place: places[at.Index], Length: math.Log(float64(1 + len(read.Stems))), Aside: read.Aside,
			Class: number(f, &f.Classes, class), Example: Unknown,
			Activity: t.IsActivity(at.Step), NonAnswer: t.IsNonAnswer(at.Step),
			Plain: read.Plain, Negative: isNegative(typed), Question: isQuestion(typed),
		}
		if step.Activity && step.Class == Unknown && !t.isNewActivity(at.Step, step.Content) {
			step.Activity = false
		}
		step.Wording = number(f, &f.wordings, wording{step.Class, Key(typed)})
		if at.Step.Seed != "" && f.fitted == nil {
			step.Example = f.Examples.Add(at.Step.Seed)
		}
		f.Steps[at.Index] = step
	}
	f.Starts = append(f.Starts, len(f.Steps))
}

// words returns a step's known words, as indices of terms. The content words of
// text that is not English would only repeat its stems.
func (f *Features) words(step *StepFeatures) []int {
	words := make([]int, 0, len(step.Stems)+len(step.Content))
	for _, stem := range step.Stems {
		if stem != Unknown {
			words = append(words, stem)
		}
	}
	for _, word := range step.Content {
		if word != Unknown && !step.Plain {
			words = append(words, len(f.stems.Values)+word)
		}
	}
	return words
}

func (f *Features) weighTerms() {
	words := make([][]int, len(f.Steps))
	f.recurs = make([]int, len(f.content.Values))
	for i := range f.Steps {
		words[i] = f.words(&f.Steps[i])
		for _, word := range f.Steps[i].Content {
			f.recurs[word]++
		}
	}
	f.terms = make([]numeric.Entry, len(f.stems.Values)+len(f.content.Values))
	for word, rarity := range raritiesOf(words, len(f.terms)) {
		if rarity > 0 {
			f.terms[word] = numeric.Entry{Index: f.NumTerms, Value: rarity}
			f.NumTerms++
		}
	}
}

func (f *Features) setTerms(step *StepFeatures) {
	words := f.words(step)
	step.Terms = make(numeric.Sparse, 0, len(words))
	for _, word := range words {
		if term := f.terms[word]; term.Value > 0 {
			step.Terms = append(step.Terms, term)
		}
	}
	step.Terms.Normalize()
	step.Known = numeric.Indicator(len(step.Content) == 0)
	for _, word := range step.Content {
		if word != Unknown && (f.fitted != nil || f.recurs[word] > 1) {
			step.Known += 1 / float64(len(step.Content))
		}
	}
}
