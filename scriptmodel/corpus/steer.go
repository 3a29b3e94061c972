package corpus

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// WithSeeds returns a copy of c in which events are named by example: each
// key is an event's name, and its values are steps of the corpus. An example
// marks every step with its text, whatever the case, spacing and final stop.
// An example that is not in c, is given twice, or belongs to two events is an
// error.
func (c *Corpus) WithSeeds(examples map[string][]string) (*Corpus, error) {
	seeded := c.Clone()
	byText := seeded.stepsByText()
	given, names := map[string]string{}, spellings{}
	for step := range c.steps {
		names.spell(step.Seed)
	}
	for _, key := range slices.Sorted(maps.Keys(examples)) {
		name := names.spell(strings.TrimSpace(key))
		if name == "" {
			return nil, errors.New("a seeded event has no name")
		}
		if len(examples[key]) == 0 {
			return nil, fmt.Errorf("the event %s has no example steps", quote(name))
		}
		for _, text := range examples[key] {
			if given[textKey(text)] == name {
				return nil, fmt.Errorf("the example %s is given twice for the event %s", quote(text), quote(name))
			}
			given[textKey(text)] = name
			steps := byText[textKey(text)]
			if len(steps) == 0 {
				return nil, fmt.Errorf("the event %s: %w", quote(name), c.noSuchStep(text))
			}
			for _, step := range steps {
				if step.Seed != "" && step.Seed != name {
					return nil, seedConflict(text, step.Seed, name)
				}
				step.Seed = name
			}
		}
	}
	return seeded, nil
}

// WithParse returns a copy of c in which every step with the given text is
// split as p says, in place of what the English parser makes of it. Text is
// matched as in [Corpus.WithSeeds].
func (c *Corpus) WithParse(text string, p Parse) (*Corpus, error) {
	corrected := c.Clone()
	steps := corrected.stepsByText()[textKey(text)]
	if len(steps) == 0 {
		return nil, c.noSuchStep(text)
	}
	for _, step := range steps {
		step.Parse = p.clone()
	}
	return corrected, nil
}

// spellings keeps a name in another letter case from being taken for another.
type spellings map[string]string

// spell returns the name as it was first given.
func (known spellings) spell(name string) string {
	key := strings.ToLower(name)
	if name != "" && known[key] == "" {
		known[key] = name
	}
	return known[key]
}

func seedConflict(text, a, b string) error {
	return fmt.Errorf("conflicting seeds: the step %s is an example of both %s and %s", quote(text), quote(a), quote(b))
}

func (c *Corpus) stepsByText() map[string][]*Step {
	byText := map[string][]*Step{}
	for step := range c.steps {
		key := textKey(step.Text)
		byText[key] = append(byText[key], step)
	}
	return byText
}

// noSuchStep suggests the step that shares the largest part of its words.
func (c *Corpus) noSuchStep(text string) error {
	wanted := strings.Fields(textKey(text))
	nearest, best := "", 0.0
	for step := range c.steps {
		words := strings.Fields(textKey(step.Text))
		shared := 0
		for _, word := range wanted {
			if slices.Contains(words, word) {
				shared++
			}
		}
		if overlap := float64(shared) / float64(len(words)+len(wanted)); overlap > best {
			nearest, best = step.Text, overlap
		}
	}
	if slices.ContainsFunc(c.ESDs, func(esd ESD) bool { return esd.Paragraph }) && c.Split != SplitNever {
		return fmt.Errorf("no step of the corpus reads %s; to name a piece of a paragraph, call scriptmodel.Cut first", quote(text))
	}
	if nearest == "" {
		return fmt.Errorf("no step of the corpus reads %s", quote(text))
	}
	return fmt.Errorf("no step of the corpus reads %s; the nearest is %s", quote(text), quote(nearest))
}
