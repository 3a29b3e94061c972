package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// assemble applies the plans for one scenario's files, and joins their write-ups
// into a valid corpus.
func (in Input) assemble(scenario string, parts []*part) (*Corpus, error) {
	c := &Corpus{Name: scenario, Split: in.Split, Steps: in.Steps, GroupColumn: in.GroupColumn, WithinColumn: in.WithinColumn}
	if in.Steps == StepsAuto && !slices.ContainsFunc(parts, func(p *part) bool { return !p.Table.IsLog }) {
		c.Steps = StepsActivities
	}
	steps, seeds := 0, newSeedSet()
	for _, p := range parts {
		if steps += p.numSteps(); steps > grid.MaxSteps {
			return nil, p.fail(grid.TooMany(grid.Place{}, "steps", grid.MaxSteps))
		}
		if err := p.apply(seeds); err != nil {
			return nil, err
		}
	}
	if err := applyGold(parts); err != nil {
		return nil, err
	}
	nameESDs(parts)
	c.Notes = joinNotes(parts)
	var readings []string
	for _, p := range parts {
		c.ESDs = append(c.ESDs, p.esds...)
		if reading := in.reading(p, c); !p.Table.IsGold && !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	seeds.mark(c)
	c.Reading = strings.Join(readings, "\n")
	if err := in.complete(c, parts, steps); err != nil {
		return nil, fmt.Errorf("%s: %w", parts[0].path, err)
	}
	c.Notes = append(c.Notes, in.warnings(c)...)
	return c, nil
}

// joinNotes gives each note once, however many files it applies to.
func joinNotes(parts []*part) (texts []string) {
	var notes []grid.Note
	var files []string
	index := map[string]int{}
	for _, p := range parts {
		for _, n := range p.Notes {
			if i, ok := index[n.What]; ok {
				notes[i].Times += n.Times
				continue
			}
			index[n.What] = len(notes)
			notes, files = append(notes, n), append(files, filepath.Base(p.path))
		}
	}
	for i, n := range notes {
		texts = append(texts, noteText(n, files[i]))
	}
	return texts
}

// noteText says how often a note applies. The file and the first place go in its private part.
func noteText(n grid.Note, file string) string {
	if n.First != (grid.Place{}) {
		file += ": " + n.First.String()
	}
	if n.Times > 1 {
		n.What += fmt.Sprintf(" (%d times)", n.Times)
	}
	return note.New(n.What, file)
}

// reading spells a part's plan as the flags that would repeat it.
func (in Input) reading(p *part, c *Corpus) string {
	flags := slices.Clone(p.Flags)
	for _, flag := range [][2]string{{"section", in.Section}, {"steps", string(c.Steps)}, {"split", string(in.Split)}, {"encoding", in.Encoding}} {
		if flag[1] != "" && !slices.ContainsFunc(flags, func(given string) bool { return strings.HasPrefix(given, "--"+flag[0]+" ") }) {
			flags = append(flags, grid.Flag(flag[0], flag[1]))
		}
	}
	return strings.TrimSuffix(cmp.Or(p.Shape, "a table")+": "+strings.Join(flags, " "), ": ")
}

// complete adds the other columns, marks those that the user keeps, and validates c.
func (in Input) complete(c *Corpus, parts []*part, steps int) error {
	if err := c.carryColumns(parts, steps); err != nil {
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

// warnings describes what is valid in a corpus but was probably not meant.
func (in Input) warnings(c *Corpus) []string {
	var notes []string
	isStory := func(esd ESD) bool {
		return esd.Paragraph && (lines.IsProse(esd.Steps[0].Text) || strings.ContainsAny(esd.Steps[0].Text, ",;"))
	}
	if len(c.ESDs) > 1 && c.NumSteps() == len(c.ESDs) && !grid.Most(c.ESDs, isStory) && c.Split != SplitAlways {
		notes = append(notes, "every write-up has one step: give each step a row, cell or line of its own, and check the ids or blank lines")
	}
	seeded, gold, alike := false, false, true
	first := c.ESDs[0].Steps[0].Text
	for step := range c.steps {
		seeded, gold = seeded || step.Seed != "", gold || step.Gold != ""
		alike = alike && step.Text == first
	}
	if alike && len(c.ESDs) > 1 {
		notes = append(notes, fmt.Sprintf("every step reads %s, so nothing tells events apart: check that the right text was read", grid.Quote(first)))
	}
	if in.SeedColumn != "" && !seeded {
		notes = append(notes, fmt.Sprintf("the seed column %s is empty", grid.Quote(in.SeedColumn)))
	}
	if in.GoldColumn != "" && !gold {
		notes = append(notes, fmt.Sprintf("the gold column %s is empty", grid.Quote(in.GoldColumn)))
	}
	return notes
}

// nameESDs gives every write-up an id that is unique in the corpus. If files
// share an id, all ids start with their file's name.
func nameESDs(parts []*part) {
	owners, shared := map[string]*part{}, false
	for _, p := range parts {
		repeats := map[string]int{}
		for i := range p.esds {
			esd := &p.esds[i]
			if esd.ID == "" && p.oneOfMany && len(p.esds) == 1 {
				esd.ID = decode.Stem(p.path)
			}
			if esd.ID = cmp.Or(esd.ID, strconv.Itoa(i+1)); owners[esd.ID] == p {
				p.Notes.Add(p.WriteUps[i].At, "", "an id comes again; took this for another write-up, and put a number after its id")
			}
			for given := esd.ID; owners[esd.ID] == p; {
				repeats[given]++
				esd.ID = given + " (" + strconv.Itoa(repeats[given]+1) + ")"
			}
			shared, owners[esd.ID] = shared || owners[esd.ID] != nil, p
		}
	}
	if !shared {
		return
	}
	for i, prefix := range prefixes(parts) {
		for j := range parts[i].esds {
			parts[i].esds[j].ID = prefix + ":" + parts[i].esds[j].ID
		}
	}
}

// prefixes tell files apart by as little as will do: their stems, their names, or
// those and their folders' names. A whole path is private, and so never used.
func prefixes(parts []*part) []string {
	inFolder := func(path string) string { return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path) }
	names := make([]string, len(parts))
	for _, name := range []func(string) string{decode.Stem, filepath.Base, inFolder} {
		for i, p := range parts {
			names[i] = name(p.path)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names) {
			return names
		}
	}
	for i, p := range parts {
		names[i] = decode.Stem(p.path) + "-" + strconv.Itoa(i+1)
	}
	return names
}
