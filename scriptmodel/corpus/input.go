package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
)

// Input is a Source that reads files as one corpus. Only Paths is needed for
// most files; docs/input.md describes the formats.
//
// Column names match whatever their case, spacing and punctuation. In JSON
// they name keys.
type Input struct {
	// Paths are files, or folders of files.
	Paths []string

	// ESDColumn, TextColumn, PositionColumn and ScenarioColumn name columns
	// that are otherwise found by their usual names. With a row per ESD,
	// TextColumn is what the step columns' names share: "Q3" for Q3_1, Q3_2;
	// or it lists them, with commas between. ESDColumn may list a person and a trial.
	ESDColumn, TextColumn, PositionColumn, ScenarioColumn string

	// SpeakerColumn names who said or did each step, or is "none" to use nobody.
	SpeakerColumn string
	// TimeColumn names the times that order the steps, or is "none" to use none.
	TimeColumn string
	// DateOrder is needed only where dates such as 01/02/2024 leave it open.
	DateOrder DateOrder

	// SeedColumn fills Step.Seed. No column steers a fit unless it is named.
	SeedColumn string
	// GoldColumn fills Step.Gold, and GoldMentionsColumn fills
	// Step.GoldMentions from cells such as "pot=vessel; water=liquid".
	GoldColumn, GoldMentionsColumn string

	// GroupColumn keeps a column for comparing groups, whatever its name,
	// and WithinColumn one within whose values they are compared.
	GroupColumn, WithinColumn string
	// Keep names the other columns that the files of a fit may hold.
	Keep []string

	// Steps says whether the steps are a log's exact activities, or free text.
	Steps StepKind
	// Split says which texts a fit cuts into steps.
	Split Split
	// Scenario chooses among the scenarios of a file that has several. If the
	// files name no scenario, it names the corpus.
	Scenario string
	// Sheet chooses among the sheets of a workbook.
	Sheet string
	// Section names the heading above the steps, in a document or a cell that has
	// sections, or is "none" to read all of it.
	Section string
	// Pattern reads a file of lines: a regular expression whose named groups are
	// the columns, such as `(?P<time>\S+) (?P<esd>\w+): (?P<text>.*)`.
	Pattern string
	// Layout is needed only where a table's header leaves it open.
	Layout Layout
	// Encoding is the WHATWG name, such as "windows-1252", of files that are
	// neither UTF-8 nor UTF-16 with a byte-order mark. It overrules an XML declaration.
	Encoding string
}

// A Layout says what a row of a table is.
type Layout string

// The layouts. The zero value lets the header decide.
const (
	Long Layout = "long" // a row per step
	Wide Layout = "wide" // a row per ESD, as surveys export them
)

// A DateOrder says whether the day or the month comes first in a date.
type DateOrder string

// The orders. The zero value lets the dates decide.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Files returns a Source that reads the files and folders as one corpus.
func Files(paths ...string) Input { return Input{Paths: paths} }

// Load reads the files.
func (in Input) Load() (*Corpus, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	files, err := listFiles(in.Paths, false)
	if err != nil {
		return nil, err
	}
	if files, in.Scenario, err = chooseFiles(files, in.Scenario); err != nil {
		return nil, err
	}
	parts, used := make([]*part, len(files)), &usage{}
	for i, f := range files {
		parts[i] = &part{path: f.path, oneOfMany: len(files) > 1, usage: used}
		if err := in.readPath(parts[i]); err != nil {
			return nil, err
		}
	}
	c, err := in.assembleOne(parts)
	if err != nil {
		return nil, err
	}
	c.describe(in.Paths)
	c.Notes = append(skippedBeside(files), c.Notes...)
	return c, nil
}

func (in Input) readPath(p *part) error {
	return p.fill(func(p *part) error {
		return withFile(p.path, func(file io.Reader) error { return in.readFile(p, file) })
	})
}

// withFile opens a file for read. Its errors leave the naming of the file to the caller.
func withFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close() //nolint:errcheck // It was only read.
		err = read(file)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// fill has read fill the part, and names the file in any error.
func (p *part) fill(read func(*part) error) error {
	err := read(p)
	if err == nil && len(p.drafts) == 0 && len(p.labels) == 0 {
		err = errors.New("there are no steps in it")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	return nil
}

// Read reads one file's content from r, in place of in.Paths. The name stands
// in messages, and its extension, if it has one, tells the format.
func (in Input) Read(name string, r io.Reader) (*Corpus, error) {
	c, err := in.single(name, func(p *part) error { return in.readFile(p, r) })
	if err != nil {
		return nil, err
	}
	c.describe([]string{name})
	return c, nil
}

// single makes a corpus of the one part that read fills.
func (in Input) single(name string, read func(*part) error) (*Corpus, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	p := &part{path: name, usage: &usage{}}
	if err := p.fill(read); err != nil {
		return nil, err
	}
	return in.assembleOne([]*part{p})
}

func (in Input) check() error {
	if in.Layout != "" && in.Layout != Long && in.Layout != Wide {
		return fmt.Errorf("the layout is %s, but must be long or wide", quote(string(in.Layout)))
	}
	if in.DateOrder != "" && in.DateOrder != DayFirst && in.DateOrder != MonthFirst {
		return fmt.Errorf("the date order is %s, but must be dmy or mdy", quote(string(in.DateOrder)))
	}
	if _, err := disk.NewTextReader(nil, in.Encoding); err != nil {
		return err
	}
	if in.SeedColumn != "" && in.GoldColumn != "" && nameKey(in.SeedColumn) == nameKey(in.GoldColumn) {
		return errors.New("the seed column and the gold column must differ: gold labels are for scoring only")
	}
	return cmp.Or(in.Split.check(), in.Steps.check())
}

// describe names the corpus after its files, without their folders, which
// would mean nothing to whoever is sent a report.
func (c *Corpus) describe(paths []string) {
	c.Origin = filepath.Base(paths[0])
	if len(paths) > 1 {
		c.Origin = note.Count(len(paths), "file") // One of many is often named after its author.
	} else if c.Name == "" {
		c.Name = stem(paths[0])
	}
}
