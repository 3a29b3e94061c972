// Package reading takes a corpus from its source to parsed steps, so that the
// model, the baselines and the roles all understand a step alike.
package reading

import (
	"errors"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// Load returns a valid corpus that the owner of src cannot change any more.
func Load(src corpus.Source) (*corpus.Corpus, error) {
	if src == nil {
		return nil, errors.New("no corpus was given")
	}
	c, err := src.Load()
	if err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return c.Clone(), nil
}

// NewParser returns a parser that has learnt from the steps of c.
func NewParser(c *corpus.Corpus) *english.Parser {
	texts := make([]string, 0, c.NumSteps())
	for _, esd := range c.ESDs {
		for _, step := range esd.Steps {
			texts = append(texts, step.Text)
		}
	}
	return english.NewParser(texts)
}

// Parse returns the step's own parse if it has one, and else the parser's.
func Parse(parser *english.Parser, step *corpus.Step) english.Step {
	if step.Parse != nil {
		return english.FromParse(step.Parse.Predicate, step.Parse.Participants)
	}
	return parser.Parse(step.Text)
}
