package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// MaxStepsPerESD bounds the length of one write-up.
const MaxStepsPerESD = grid.MaxStepsPerESD

// Validate reports the first thing that would keep c from being fitted.
// Every reader calls it; it matters for a corpus that was built in code.
func (c *Corpus) Validate() error {
	if c == nil || len(c.ESDs) == 0 {
		return errors.New("the corpus has no write-ups")
	}
	byStep := c.countByStep()
	seen := make(map[string]bool, len(c.ESDs))
	for i, esd := range c.ESDs {
		switch {
		case esd.ID == "":
			return fmt.Errorf("write-up number %d has no id", i+1)
		case seen[esd.ID]:
			return fmt.Errorf("two write-ups have the id %s", grid.Quote(esd.ID))
		case len(esd.Steps) == 0:
			return fmt.Errorf("write-up %s has no steps", grid.Quote(esd.ID))
		case len(esd.Steps) > MaxStepsPerESD:
			return fmt.Errorf("write-up %s has more steps than the limit of %d", grid.Quote(esd.ID), MaxStepsPerESD)
		}
		seen[esd.ID] = true
		if err := esd.check(len(c.Columns)-byStep, byStep); err != nil {
			return fmt.Errorf("write-up %s, %w", grid.Quote(esd.ID), err)
		}
	}
	for _, name := range []string{c.GroupColumn, c.WithinColumn} {
		if _, err := c.groupIndex(name); name != "" && err != nil {
			return err
		}
	}
	return checkSteps(c.Split, c.Steps)
}

// check validates the steps. values and stepValues count the columns by write-up and by step.
func (e ESD) check(values, stepValues int) error {
	for i, step := range e.Steps {
		err := checkText(step.Text, e.Paragraph)
		switch {
		case i > 0 && e.Position(i) <= e.Position(i-1):
			err = fmt.Errorf("the position %d does not come after %d", e.Position(i), e.Position(i-1))
		case len(e.Values) > values || len(step.Values) > stepValues:
			err = errors.New("there are more values than the corpus has columns")
		}
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

// checkChoice allows a setting to be empty, or one of two values.
func checkChoice[T ~string](what string, value, a, b T) error {
	if value != "" && value != a && value != b {
		return fmt.Errorf("%s is %s, but must be %s or %s, or be left out", what, grid.Quote(string(value)), a, b)
	}
	return nil
}

func checkSteps(split Split, steps StepKind) error {
	return cmp.Or(checkChoice("split", split, SplitAlways, SplitNever), checkChoice("steps", steps, StepsActivities, StepsText))
}

func checkText(text string, paragraph bool) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the step has no text")
	case paragraph && len(text) > grid.MaxParagraphBytes:
		return fmt.Errorf("the paragraph is longer than the limit of %d bytes", grid.MaxParagraphBytes)
	case !paragraph && len(text) > grid.MaxStepBytes:
		return fmt.Errorf("the step is longer than the limit of %d bytes", grid.MaxStepBytes)
	case !utf8.ValidString(text):
		return errors.New("the step is not valid UTF-8")
	}
	return nil
}
