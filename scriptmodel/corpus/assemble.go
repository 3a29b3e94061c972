package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// assemble joins the files' drafts into one valid corpus.
func (in Input) assemble(parts []*part) (*Corpus, error) {
	for _, p := range parts {
		if len(p.drafts) == 0 && len(p.labels) == 0 {
			return nil, fmt.Errorf("%s: there are no steps in it", p.path)
		}
	}
	scenario, err := chooseScenario(parts, in.Scenario)
	if err != nil {
		return nil, err
	}
	for _, check := range []func([]*part) error{applyLabels, spreadSeeds, nameDrafts} {
		if err := check(parts); err != nil {
			return nil, err
		}
	}
	c := &Corpus{Name: scenario, Split: in.Split}
	for _, p := range parts {
		for _, d := range p.drafts {
			c.ESDs = append(c.ESDs, d.finish())
		}
		for _, note := range p.notes {
			c.Notes = append(c.Notes, note.in(filepath.Base(p.path)))
		}
	}
	if c.NumSteps() == len(c.ESDs) {
		for i := range c.ESDs {
			step := c.ESDs[i].Steps[0]
			c.ESDs[i].Paragraph = step.Parse == nil && step.Seed == "" && step.Gold == "" && step.GoldMentions == nil && strings.Contains(step.Text, " ")
		}
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, in.doubts(c)...)
	return c, nil
}

func (d *draft) finish() ESD {
	esd := ESD{ID: d.id, Steps: make([]Step, len(d.steps))}
	for i, step := range d.steps {
		esd.Steps[i] = step.Step
	}
	return esd
}

// doubts points out a corpus that is legal but was probably not meant.
func (in Input) doubts(c *Corpus) []string {
	var notes []string
	if len(c.ESDs) > 1 && c.NumSteps() == len(c.ESDs) {
		notes = append(notes, "every ESD has one step: give each step a row, cell or line of its own, and check the ESD ids or blank lines")
	}
	seeded, gold, alike := false, false, true
	first := c.ESDs[0].Steps[0].Text
	for step := range c.steps {
		seeded, gold = seeded || step.Seed != "", gold || step.Gold != ""
		alike = alike && step.Text == first
	}
	if alike && len(c.ESDs) > 1 {
		notes = append(notes, fmt.Sprintf("every step reads %s, so nothing tells events apart: check that the right text was read", quote(first)))
	}
	if in.SeedColumn != "" && !seeded {
		notes = append(notes, fmt.Sprintf("the seed column %s is empty", quote(in.SeedColumn)))
	}
	if in.GoldColumn != "" && !gold {
		notes = append(notes, fmt.Sprintf("the gold column %s is empty", quote(in.GoldColumn)))
	}
	return notes
}

// chooseScenario drops the drafts of other scenarios and returns the name of
// the one that is left. Drafts of a file that names none are kept.
func chooseScenario(parts []*part, wanted string) (string, error) {
	var names []string
	var path string
	spelling := map[string]string{}
	for _, p := range parts {
		for _, d := range p.drafts {
			if key := textKey(d.scenario); d.scenario != "" && spelling[key] == "" {
				spelling[key], names, path = d.scenario, append(names, d.scenario), p.path
			}
		}
	}
	switch {
	case len(names) == 0:
		return wanted, nil
	case wanted == "" && len(names) == 1:
		return names[0], nil
	case wanted == "":
		return "", fmt.Errorf("%s: there are %d scenarios (%s): choose one with --scenario (Input.Scenario)", path, len(names), quoteAll(names))
	case spelling[textKey(wanted)] == "":
		return "", fmt.Errorf("%s: there is no scenario %s, only %s", path, quote(wanted), quoteAll(names))
	}
	for _, p := range parts {
		if slices.ContainsFunc(p.drafts, func(d *draft) bool { return d.scenario != "" }) {
			p.drafts = slices.DeleteFunc(p.drafts, func(d *draft) bool {
				if d.scenario == "" {
					p.note(d.steps[0].at, "skipped an ESD without a scenario")
				}
				return textKey(d.scenario) != textKey(wanted)
			})
		}
	}
	return spelling[textKey(wanted)], nil
}

// spreadSeeds has an example mark every step with its text, as WithSeeds does.
// It refuses a text that is given as an example of two events.
func spreadSeeds(parts []*part) error {
	seeds, names := map[string]string{}, eventNames{}
	for _, p := range parts {
		for _, d := range p.drafts {
			for _, step := range d.steps {
				if step.Seed == "" {
					continue
				}
				key, name := textKey(step.Text), names.spell(step.Seed)
				if earlier := seeds[key]; earlier != "" && earlier != name {
					return fmt.Errorf("%s: %s: %w", p.path, step.at, seedConflict(step.Text, earlier, step.Seed))
				}
				seeds[key] = name
			}
		}
	}
	if len(seeds) == 0 {
		return nil
	}
	for _, p := range parts {
		for _, d := range p.drafts {
			for i := range d.steps {
				d.steps[i].Seed = seeds[textKey(d.steps[i].Text)]
			}
		}
	}
	return nil
}

// nameDrafts gives every draft an id that is unique in the corpus. If files
// share an id, all ids start with their file's name.
func nameDrafts(parts []*part) error {
	owner := map[string]*part{}
	shared := false
	for _, p := range parts {
		for i, d := range p.drafts {
			switch {
			case d.id == "" && p.oneOfMany && len(p.drafts) == 1:
				d.id = stem(p.path)
			case d.id == "":
				d.id = strconv.Itoa(i + 1)
			}
			if owner[d.id] == p {
				return fmt.Errorf("%s: %s: an earlier ESD also has the id %s", p.path, d.steps[0].at, quote(d.id))
			}
			shared = shared || owner[d.id] != nil
			owner[d.id] = p
		}
	}
	if !shared {
		return nil
	}
	stems := map[string]int{}
	for _, p := range parts {
		stems[stem(p.path)]++
	}
	for _, p := range parts {
		prefix := stem(p.path)
		if stems[prefix] > 1 {
			prefix = filepath.ToSlash(p.path)
		}
		for _, d := range p.drafts {
			d.id = prefix + ":" + d.id
		}
	}
	return nil
}
