package scriptmodel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

// A parsedStep is what a model sees of a step. A saved model holds these, so
// that a later parser cannot change its tables.
type parsedStep struct {
	Words    []string  `json:"words,omitempty"`
	Mentions []mention `json:"mentions,omitempty"`
}

type mention struct {
	Head        string `json:"head"`
	Preposition string `json:"preposition,omitempty"`
	Verb        string `json:"verb,omitempty"`
	Subject     bool   `json:"subject,omitempty"`
}

// A text is a corpus with its parses, step by step in corpus order.
type text struct {
	Corpus *corpus.Corpus `json:"corpus"`
	Steps  []parsedStep   `json:"steps"`
	Notes  []string       `json:"notes,omitempty"`
}

// Parse shows how the steps are understood. Its columns are esd, position,
// text, predicate and participants; the last two hold lemmas between spaces.
// [corpus.Corpus.WithParse] corrects a mistake.
func Parse(src corpus.Source) (dataframe.DataFrame, error) {
	c, err := reading.Load(src)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	parser := reading.NewParser(c)
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("predicate"), table.Text("participants"))
	for at := range allSteps(c) {
		parsed := reading.Parse(parser, at.step)
		var heads []string
		for _, m := range parsed.Mentions {
			heads = append(heads, m.Head)
		}
		rows.Add(at.id, at.position, at.step.Text, strings.Join(parsed.Predicate, " "), strings.Join(heads, " "))
	}
	return rows.Frame(), nil
}

// parseCorpus parses c for the extended model or for the thesis's.
func parseCorpus(c *corpus.Corpus, parser *english.Parser, extended bool) *text {
	t := &text{Corpus: c, Steps: make([]parsedStep, c.NumSteps()), Notes: slices.Clone(c.Notes)}
	var foreign, wordless []stepAt
	for at := range allSteps(c) {
		parsed, step := reading.Parse(parser, at.step), &t.Steps[at.index]
		step.Words = parsed.Predicate
		if extended {
			step.Words = contentWords(parsed)
		}
		for _, m := range parsed.Mentions {
			step.Mentions = append(step.Mentions, mention{m.Head, m.Preposition, m.Verb, m.Subject})
		}
		if len(step.Words)+len(step.Mentions) == 0 {
			wordless = append(wordless, at)
		} else if !parsed.English {
			foreign = append(foreign, at)
		}
	}
	t.noteSteps(foreign, "not understood as English; such steps are grouped by their plain words, and have no participants")
	t.noteSteps(wordless, "left with no word; such steps are placed by their position alone")
	return t
}

func (t *text) noteSteps(steps []stepAt, what string) {
	if len(steps) == 0 {
		return
	}
	count := fmt.Sprintf("%d steps were", len(steps))
	if len(steps) == 1 {
		count = "1 step was"
	}
	t.Notes = append(t.Notes, fmt.Sprintf("%s %s (first: ESD %q, step %d)", count, what, steps[0].id, steps[0].position))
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
