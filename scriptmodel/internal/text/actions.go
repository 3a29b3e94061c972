package text

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// An Action is what an encoder reads of a step.
type Action struct {
	// Wording is the step as a list would have it.
	Wording string
	// Sentence is empty unless the step is a piece of prose. Sentence[Start:End]
	// is its verb, or all of it if it has none.
	Sentence   string
	Start, End int
}

// Actions returns those of a cut corpus's steps, in order. Its parser learns
// from no corpus, so that a write-up's vectors do not depend on the others.
func Actions(c *corpus.Corpus) []Action {
	parser := english.NewParser(nil)
	actions := make([]Action, 0, c.NumSteps())
	for d := range c.ESDs {
		pieces := proseActions(parser, sentencesOf(&c.ESDs[d]))
		for _, step := range c.ESDs[d].Steps {
			action := Action{Wording: step.Text}
			if step.Sentence > 0 {
				action, pieces = pieces[0], pieces[1:]
			}
			actions = append(actions, action)
		}
	}
	return actions
}

func proseActions(parser *english.Parser, sentences [][]string) []Action {
	var actions []Action
	clauses := parser.ParseProse(sentences)
	for _, pieces := range sentences {
		sentence, offset := oneLine(strings.Join(pieces, " ")), 0
		for _, piece := range pieces {
			clause, fields := clauses[len(actions)], strings.Fields(piece)
			from, to := 0, len(fields)
			if clause.VerbField >= 0 {
				from, to = clause.VerbField, clause.VerbField+1
			}
			start := offset + spacedLength(fields[:from])
			actions = append(actions, Action{clause.Gist, sentence, start, start + len(strings.Join(fields[from:to], " "))})
			offset += spacedLength(fields)
		}
	}
	return actions
}

// spacedLength is that of the fields with a space after each.
func spacedLength(fields []string) (n int) {
	for _, field := range fields {
		n += len(field) + 1
	}
	return n
}
