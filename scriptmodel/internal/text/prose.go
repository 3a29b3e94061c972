package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/aside"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// maxProseBytes is the text of about as many steps as a corpus may have.
const maxProseBytes = 16 << 20

// cuts reports whether a step of a corpus is still to be cut. One with a seed,
// parse or vector of its own has been described as one step, and stays one, as
// does an activity.
func cuts(c *corpus.Corpus, esd *corpus.ESD, step *corpus.Step) bool {
	wanted := c.Split == corpus.SplitAlways || c.Split == corpus.SplitAuto && esd.Paragraph
	return wanted && step.Sentence == 0 && step.Parse == nil && step.Seed == "" && step.Vector == nil && !step.Activity
}

// cut replaces the prose of c by its steps, as t's parser finds them.
func (t *Text) cut(c *corpus.Corpus) error {
	size := 0
	for d := range c.ESDs {
		for _, step := range c.ESDs[d].Steps {
			if cuts(c, &c.ESDs[d], &step) {
				size += len(step.Text)
			}
		}
	}
	if size == 0 {
		return nil
	}
	if size > maxProseBytes {
		return fmt.Errorf("there is more prose to cut into steps than the limit of %d MiB", maxProseBytes>>20)
	}
	parser := t.english()
	for d := range c.ESDs {
		esd := &c.ESDs[d]
		var steps []corpus.Step
		sentence := 0
		for _, step := range esd.Steps {
			if !cuts(c, esd, &step) {
				steps, sentence = append(steps, step), max(sentence, step.Sentence)
				continue
			}
			first := len(steps)
			for _, text := range english.Sentences(step.Text) {
				sentence++
				for _, piece := range parser.Cut(text) {
					steps = append(steps, corpus.Step{
						Text: piece, Sentence: sentence, Position: step.Position, Time: step.Time, Speaker: step.Speaker,
						Values: step.Values, Gold: step.Gold, GoldNoEvent: step.GoldNoEvent,
					})
				}
			}
			dealMentions(step.GoldMentions, steps[first:])
		}
		if len(steps) > len(esd.Steps) {
			for j := range steps {
				steps[j].Position = nil // the input's numbers no longer name one step each
			}
		}
		esd.Steps, esd.Paragraph = steps, esd.Paragraph && sentence == 0
	}
	if err := c.Validate(); err != nil {
		return fmt.Errorf("once its prose is cut into steps, %w", err)
	}
	return nil
}

// dealMentions gives each gold mention to the first piece that has its word.
func dealMentions(mentions []corpus.Mention, pieces []corpus.Step) {
	for _, m := range mentions {
		i := slices.IndexFunc(pieces, func(piece corpus.Step) bool { return strings.Contains(strings.ToLower(piece.Text), m.Head) })
		pieces[max(i, 0)].GoldMentions = append(pieces[max(i, 0)].GoldMentions, m)
	}
}

// sentencesOf returns an ESD's pieces of prose, sentence by sentence.
func sentencesOf(esd *corpus.ESD) [][]string {
	var sentences [][]string
	for j, step := range esd.Steps {
		if step.Sentence == 0 {
			continue
		}
		if j == 0 || esd.Steps[j-1].Sentence != step.Sentence {
			sentences = append(sentences, nil)
		}
		sentences[len(sentences)-1] = append(sentences[len(sentences)-1], step.Text)
	}
	return sentences
}

// english returns a parser that has learnt from t's corpus. It learns from
// prose sentence by sentence, and so the same before and after the cut.
func (t *Text) english() *english.Parser {
	t.once.Do(func() {
		// The parser remembers what it learns from, so of a large corpus that is a part.
		const mostSteps = 100_000
		var texts []string
		for d, stride := 0, 1+t.Corpus.NumSteps()/mostSteps; d < len(t.Corpus.ESDs); d += stride {
			esd := &t.Corpus.ESDs[d]
			for _, pieces := range sentencesOf(esd) {
				texts = append(texts, oneLine(strings.Join(pieces, " ")))
			}
			for _, step := range esd.Steps {
				if cuts(t.Corpus, esd, &step) {
					for _, sentence := range english.Sentences(step.Text) {
						texts = append(texts, oneLine(sentence))
					}
				} else if step.Sentence == 0 {
					texts = append(texts, step.Text)
				}
			}
		}
		t.parser = english.NewParser(texts)
	})
	return t.parser
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// clauses parses the prose of each of c's ESDs.
func (t *Text) clauses(c *corpus.Corpus) [][]english.Clause {
	clauses := make([][]english.Clause, len(c.ESDs))
	for d := range c.ESDs {
		if sentences := sentencesOf(&c.ESDs[d]); sentences != nil {
			clauses[d] = t.english().ParseProse(sentences)
		}
	}
	return clauses
}

// parseProse parses the pieces of prose in other, which may be t itself, in the
// light of t's corpus. A piece with a parse of its own keeps that.
func (t *Text) parseProse(other *Text) {
	clauses := t.clauses(other.Corpus)
	if !slices.ContainsFunc(clauses, func(c []english.Clause) bool { return c != nil }) {
		return
	}
	t.asidesOnce.Do(func() {
		own := clauses
		if other != t {
			own = t.clauses(t.Corpus)
		}
		writeUps := slices.Clone(own)
		for d, steps := range ByESD(t, t.Steps) {
			if own[d] == nil {
				writeUps[d] = asClauses(steps)
			}
		}
		t.asides = aside.New(writeUps, t.Weights())
	})
	first := 0
	for d, steps := range ByESD(other, other.Steps) {
		chances, next := t.asides.Probabilities(clauses[d], first, other == t), 0
		first += len(steps)
		for j, step := range other.Corpus.ESDs[d].Steps {
			if step.Sentence == 0 {
				continue
			}
			own := proseStep(clauses[d][next])
			if step.Seed == "" {
				own.Aside = chances[next]
			}
			*steps[j] = own.corrected(step.Parse)
			next++
		}
	}
}

// asClauses lets a list tell which words are the script's, as a story does.
func asClauses(steps []*Step) []english.Clause {
	clauses := make([]english.Clause, len(steps))
	for j, step := range steps {
		c := &clauses[j]
		c.Verb, c.Particle, c.Sentence = step.Verb, step.Particle, j+1
		for _, m := range step.Mentions {
			c.Words = append(c.Words, english.Word{Lemma: m.Head, Class: english.Head})
		}
	}
	return clauses
}

func proseStep(clause english.Clause) Step {
	step := newStep(clause.Step)
	step.Gist = clause.Gist
	if clause.Verb == "be" || len(step.Content) == 0 {
		// What a thing is said to be is all that tells "it is ready" from "it is late".
		for _, word := range clause.Words {
			if word.Class == english.Adjective && len(step.Content) < maxContentWords {
				step.Content = append(step.Content, word.Lemma)
			}
		}
	}
	if len(step.Content) == 0 && clause.Verb != "" {
		step.Content = []string{clause.Verb}
	}
	return step
}

// Wording returns a step as a name would have it: a piece of prose without the
// words that lead up to its action, and any other step as it was typed.
func (t *Text) Wording(at At) string { return cmp.Or(t.Steps[at.Index].Gist, at.Step.Text) }

// Cut returns a copy of a corpus with its prose cut as [Read] cuts it.
func Cut(src corpus.Source) (*corpus.Corpus, error) {
	c, err := Load(src)
	if err != nil {
		return nil, err
	}
	if err := (&Text{Corpus: c}).cut(c); err != nil {
		return nil, err
	}
	return c, nil
}

// CutNew returns a copy of other write-ups, cut as [Text.ReadNew] cuts them.
func (t *Text) CutNew(src corpus.Source) (*corpus.Corpus, error) {
	c, err := Load(src)
	if err != nil {
		return nil, err
	}
	c.Split = cmp.Or(c.Split, t.Corpus.Split)
	if err := t.cut(c); err != nil {
		return nil, err
	}
	return c, nil
}
