package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// stamped matches a line of a program's log, or of a web server's.
const stamped = `^(?P<source>.{0,40}?)\W*(?P<time>\d{4}[/-]\d\d[/-]\d\d[ T]\d\d:\d\d[\d:.,+Z-]*|\d\d/[A-Z][a-z]{2}/[\d:]+ [+-]\d+|` +
	`(?:[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d[\d.,]*)\W*(?P<text>.+)`

// plain serves pipes and .txt, under which programs save all sorts.
func plain(text string, want columns.Want) (*grid.Table, error) {
	start := strings.TrimSpace(text)
	firstLine, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasPrefix(start, "<?xml"), strings.HasPrefix(start, "<scripts"):
		return scripts(text, want)
	case strings.ContainsAny(start[:1], "[{") && (json.Valid([]byte(firstLine)) || json.Valid([]byte(start))):
		return JSON(text, want)
	}
	if err := CheckLines(text); err != nil {
		return nil, err
	}
	if t := lines.Transcript(text, grid.AtLine); t != nil && want.Section == "" {
		return t, nil
	}
	if want.Text != "" || want.Layout != "" || isTable(text, want) {
		t, err := csvTable(text, want)
		if err != nil {
			return nil, fmt.Errorf("read as a table: %w", err)
		}
		return t, nil
	}
	// A printed table, or one of R's write.table, has such gaps.
	if names := regexp.MustCompile(`  +|" "`).Split(firstLine, grid.MaxColumns); len(names) > 1 && columns.HeaderEvidence(names, columns.Want{}, false) >= columns.Certain {
		return nil, errors.New("the file is a table with spaces between its columns: save it with tabs or commas")
	}
	if top := strings.SplitN(start, "\n", 20); grid.Most(top, regexp.MustCompile(stamped).MatchString) {
		return nil, fmt.Errorf("the lines look like a program's log: name their parts with a pattern (Input.Pattern), "+
			"adding a group (?P<esd>...) if they belong to several write-ups:\n  %s", grid.Flag("pattern", stamped))
	}
	return lists(text, want, grid.AtLine)
}

// lists reads a step a line, or a write-up a paragraph. at gives the place of a line.
func lists(text string, want columns.Want, at func(int) grid.Place) (*grid.Table, error) {
	steps := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			steps++
		}
	}
	if steps > grid.MaxSteps {
		return nil, grid.TooMany(grid.Place{}, "steps", grid.MaxSteps)
	}
	found, t := lines.File(text, want.Section, !want.OneOfMany), &grid.Table{Format: "a step a line"}
	if section := want.Section; found.Section != "" {
		t.Flags = append(t.Flags, grid.Flag("section", found.Section))
	} else if section != "" && section != columns.None {
		return nil, fmt.Errorf("there is no section %s", grid.Quote(section))
	}
	for _, number := range found.Headings {
		t.Note(at(number), "skipped a heading")
	}
	for _, number := range found.Outside {
		t.Note(at(number), "skipped a line outside the section of the steps; to read every line, give --section none")
	}
	amongLists := !grid.Most(found.WriteUps, lines.WriteUp.IsParagraph)
	if !amongLists {
		t.Format = "a write-up a paragraph"
	}
	for _, w := range found.WriteUps {
		t.Open(at(w.Steps[0].Number))
		kind := grid.Step
		if w.IsParagraph() {
			if kind = grid.Paragraph; amongLists && !lines.IsProse(w.Steps[0].Text) {
				t.Note(at(w.Steps[0].Number), `took a line on its own for a write-up; start a title with "# "`)
			}
		}
		for _, line := range w.Steps {
			t.Add(at(line.Number), line.Text, kind)
		}
	}
	if want.Speaker != columns.None {
		lines.SplitSpeakers(t) // The turns of a transcript may be numbered.
	}
	return t, nil
}

// byPattern makes a row of each line that matches, with a column for each named group.
// Without a group of ids, a blank line starts a write-up.
func byPattern(text string, want columns.Want) (*grid.Table, error) {
	pattern, err := regexp.Compile(want.Pattern)
	if err != nil {
		return nil, fmt.Errorf("the pattern cannot be read: %w", err)
	}
	names := slices.DeleteFunc(slices.Clone(pattern.SubexpNames()), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return nil, errors.New("the pattern needs a named group for the steps, such as (?P<text>.*)")
	}
	t := &grid.Table{Format: "lines by a pattern", Flags: []string{grid.Flag("pattern", want.Pattern)}}
	hasIDs := want.ESD != "" || columns.Best(columns.Named(names), columns.IDs, nil) != nil
	number, opens := 0, true
	for line := range strings.Lines(text) {
		number++
		values := pattern.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		switch {
		case strings.TrimSpace(line) == "":
			opens = true
		case values == nil:
			t.Note(grid.AtLine(number), "skipped a line that the pattern does not match")
		default:
			if opens && !hasIDs {
				t.Open(grid.AtLine(number))
			}
			t.Start(grid.AtLine(number))
			for i, name := range pattern.SubexpNames() {
				if opens = false; name != "" {
					t.Put(name, values[i])
				}
			}
		}
	}
	if len(t.Rows) == 0 {
		return nil, errors.New("the pattern matches no line")
	}
	return t, nil
}
