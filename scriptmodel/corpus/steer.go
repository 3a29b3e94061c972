package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// WithSeeds returns a copy of c in which events are named by example: each
// key is an event's name, and its values are steps of the corpus. An example
// marks every step with its text, whatever the case, spacing and final stop.
// An example that is not in c, is given twice, or belongs to two events is an
// error.
func (c *Corpus) WithSeeds(examples map[string][]string) (*Corpus, error) {
	seeds, texts := newSeedSet(), map[string]bool{}
	for step := range c.steps {
		texts[grid.TextKey(step.Text)] = true
		if err := seeds.add(step.Text, step.Seed); err != nil {
			return nil, err
		}
	}
	given := map[[2]string]bool{}
	for _, key := range slices.Sorted(maps.Keys(examples)) {
		name := seeds.names.spell(strings.TrimSpace(key))
		if name == "" {
			return nil, errors.New("a seeded event has no name")
		}
		if len(examples[key]) == 0 {
			return nil, fmt.Errorf("the event %s has no example steps", grid.Quote(name))
		}
		for _, text := range examples[key] {
			example := [2]string{name, grid.TextKey(text)}
			if given[example] {
				return nil, fmt.Errorf("the example %s is given twice for the event %s", grid.Quote(text), grid.Quote(name))
			}
			if given[example] = true; !texts[grid.TextKey(text)] {
				return nil, fmt.Errorf("the event %s: %w", grid.Quote(name), c.noSuchStep(text))
			}
			if err := seeds.add(text, name); err != nil {
				return nil, err
			}
		}
	}
	seeded := c.Clone()
	seeds.mark(seeded)
	return seeded, nil
}

// A seedSet has the event of each text that is an example of one.
type seedSet struct {
	events map[string]string
	names  spellings
}

func newSeedSet() seedSet { return seedSet{map[string]string{}, spellings{}} }

// add refuses a text that is an example of two events. It ignores an empty event.
func (s seedSet) add(text, event string) error {
	if event == "" {
		return nil
	}
	key := grid.TextKey(text)
	if s.events[key] = cmp.Or(s.events[key], s.names.spell(event)); s.events[key] != s.names.spell(event) {
		return fmt.Errorf("conflicting seeds: the step %s is an example of both %s and %s", grid.Quote(text), grid.Quote(s.events[key]), grid.Quote(event))
	}
	return nil
}

// mark seeds every step that has an example's text.
func (s seedSet) mark(c *Corpus) {
	if len(s.events) > 0 {
		for step := range c.steps {
			step.Seed = s.events[grid.TextKey(step.Text)]
		}
	}
}

// WithParse returns a copy of c in which every step with the given text is
// split as p says, in place of what the English parser makes of it. Text is
// matched as in [Corpus.WithSeeds].
func (c *Corpus) WithParse(text string, p Parse) (*Corpus, error) {
	corrected, key, found := c.Clone(), grid.TextKey(text), false
	for step := range corrected.steps {
		if grid.TextKey(step.Text) == key {
			step.Parse, found = p.clone(), true
		}
	}
	if !found {
		return nil, c.noSuchStep(text)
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

// noSuchStep suggests the step that shares the largest part of its words.
func (c *Corpus) noSuchStep(text string) error {
	wanted := strings.Fields(grid.TextKey(text))
	nearest, best := "", 0.0
	for step := range c.steps {
		words := strings.Fields(grid.TextKey(step.Text))
		shared := grid.Count(wanted, func(word string) bool { return slices.Contains(words, word) })
		if overlap := float64(shared) / float64(len(words)+len(wanted)); overlap > best {
			nearest, best = step.Text, overlap
		}
	}
	if slices.ContainsFunc(c.ESDs, func(esd ESD) bool { return esd.Paragraph }) && c.Split != SplitNever {
		return fmt.Errorf("no step of the corpus reads %s; to name a piece of a paragraph, call scriptmodel.Cut first", grid.Quote(text))
	}
	if nearest == "" {
		return fmt.Errorf("no step of the corpus reads %s", grid.Quote(text))
	}
	return fmt.Errorf("no step of the corpus reads %s; the nearest is %s", grid.Quote(text), grid.Quote(nearest))
}
