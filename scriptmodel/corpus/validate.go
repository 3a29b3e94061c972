package corpus

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Validate reports the first thing that would keep c from being fitted.
// Every reader calls it; it matters for a corpus that was built in code.
func (c *Corpus) Validate() error {
	if c == nil || len(c.ESDs) == 0 {
		return errors.New("the corpus has no ESDs")
	}
	seen := make(map[string]bool, len(c.ESDs))
	for i, esd := range c.ESDs {
		switch {
		case esd.ID == "":
			return fmt.Errorf("ESD number %d has no id", i+1)
		case seen[esd.ID]:
			return fmt.Errorf("two ESDs have the id %s", quote(esd.ID))
		case len(esd.Steps) == 0:
			return fmt.Errorf("ESD %s has no steps", quote(esd.ID))
		case len(esd.Steps) > MaxStepsPerESD:
			return tooManySteps(esd.ID)
		}
		seen[esd.ID] = true
		for j, step := range esd.Steps {
			if err := checkText(step.Text); err != nil {
				return fmt.Errorf("ESD %s, step %d: %w", quote(esd.ID), j+1, err)
			}
		}
	}
	return nil
}

func checkText(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the step has no text")
	case len(text) > maxStepBytes:
		return fmt.Errorf("the step is longer than the limit of %d bytes", maxStepBytes)
	case !utf8.ValidString(text):
		return errors.New("the step is not valid UTF-8")
	}
	return nil
}

func tooManySteps(id string) error {
	return fmt.Errorf("ESD %s has more steps than the limit of %d", quote(id), MaxStepsPerESD)
}
