package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// assemble joins the drafts of one scenario's files into a valid corpus.
func (in Input) assemble(scenario string, parts []*part) (*Corpus, error) {
	for _, p := range parts {
		for _, d := range p.drafts {
			if d.err != nil {
				return nil, fmt.Errorf("%s: %w", p.path, d.err)
			}
		}
	}
	for _, check := range []func([]*part) error{applyLabels, spreadSeeds} {
		if err := check(parts); err != nil {
			return nil, err
		}
	}
	nameDrafts(parts)
	c := &Corpus{Name: scenario, Split: in.Split, GroupColumn: in.GroupColumn, WithinColumn: in.WithinColumn, Steps: cmp.Or(in.Steps, parts[0].kind)}
	var readings []string
	for _, p := range parts {
		for _, d := range p.drafts {
			c.ESDs = append(c.ESDs, d.finish())
		}
		for _, note := range p.notes {
			c.Notes = append(c.Notes, note.in(filepath.Base(p.path)))
		}
		if reading := strings.Join(p.reading, "; "); reading != "" && !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	c.Reading = strings.Join(readings, "\n")
	if err := in.complete(c, parts); err != nil {
		return nil, fmt.Errorf("%s: %w", parts[0].path, err)
	}
	c.Notes = append(c.Notes, in.doubts(c)...)
	return c, nil
}

// complete adds the other columns, among which those that were named must be.
func (in Input) complete(c *Corpus, parts []*part) error {
	if err := c.carryColumns(parts); err != nil {
		return err
	}
	if err := c.Validate(); err != nil {
		return err
	}
	for _, name := range append([]string{in.WithinColumn}, in.Keep...) {
		if name == "" {
			continue
		}
		i, err := c.columnIndex(name)
		if err != nil {
			return err
		}
		c.Columns[i].Kept = true
	}
	return nil
}

// finish keeps the positions that the file gave, if they tell the steps apart
// and are not just their count from 1.
func (d *draft) finish() ESD {
	esd := ESD{ID: d.id, Paragraph: d.paragraph, Steps: make([]Step, len(d.steps))}
	ascending, counting := true, true
	for i, step := range d.steps {
		esd.Steps[i] = step.Step
		ascending = ascending && step.given && (i == 0 || step.position > d.steps[i-1].position)
		counting = counting && step.position == i+1
	}
	for i := 0; ascending && !counting && i < len(d.steps); i++ {
		esd.Steps[i].Position = new(d.steps[i].position)
	}
	return esd
}

// doubts points out a corpus that is legal but was probably not meant.
func (in Input) doubts(c *Corpus) []string {
	var notes []string
	isStory := func(esd ESD) bool {
		return esd.Paragraph && (lines.IsProse(esd.Steps[0].Text) || strings.ContainsAny(esd.Steps[0].Text, ",;"))
	}
	if len(c.ESDs) > 1 && c.NumSteps() == len(c.ESDs) && !lines.Most(c.ESDs, isStory) && c.Split != SplitAlways {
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
func nameDrafts(parts []*part) {
	owner := map[string]*part{}
	shared := false
	for _, p := range parts {
		p.numberDrafts()
		for _, d := range p.drafts {
			shared = shared || owner[d.id] != nil
			owner[d.id] = p
		}
	}
	if !shared {
		return
	}
	for i, prefix := range prefixes(parts) {
		for _, d := range parts[i].drafts {
			d.id = prefix + ":" + d.id
		}
	}
}

// numberDrafts makes the ids within a file distinct.
func (p *part) numberDrafts() {
	seen := map[string]int{}
	for i, d := range p.drafts {
		switch {
		case d.id == "" && p.oneOfMany && len(p.drafts) == 1:
			d.id = stem(p.path)
		case d.id == "":
			d.id = strconv.Itoa(i + 1)
		}
		given := d.id
		if seen[given] > 0 {
			p.note(d.row.At, "an id comes again; took this for another write-up, and put a number after its id")
		}
		for seen[d.id] > 0 {
			seen[given]++
			d.id = given + " (" + strconv.Itoa(seen[given]) + ")"
		}
		seen[d.id] = 1
	}
}

// prefixes tell files apart by as little as will do: their stems, their names, or
// those and their folders' names. A whole path is private, and so never used.
func prefixes(parts []*part) []string {
	inFolder := func(path string) string { return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path) }
	names := make([]string, len(parts))
	for _, name := range []func(string) string{stem, filepath.Base, inFolder} {
		for i, p := range parts {
			names[i] = name(p.path)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names) {
			return names
		}
	}
	for i, p := range parts {
		names[i] = stem(p.path) + "-" + strconv.Itoa(i+1)
	}
	return names
}
