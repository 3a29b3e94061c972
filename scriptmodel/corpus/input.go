package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/plan"
)

// Input is a Source that reads files as one corpus. Only Paths is needed for
// most files; docs/input.md describes the formats.
//
// Column names match whatever their case, spacing and punctuation. In JSON
// they name keys, or paths such as "meta.id". The name "none" keeps any column
// from being found for a purpose.
type Input struct {
	// Paths are files, or folders of files.
	Paths []string `toml:"files"`

	// ESDColumn tells write-ups apart. It may list a person and a trial: "worker,visit".
	ESDColumn string `toml:"esd-column"`
	// TextColumn holds the steps. With a row per write-up it is what the step columns'
	// names share, as "Q3" for Q3_1 and Q3_2, or it lists them with commas between.
	TextColumn string `toml:"text-column"`
	// These columns, too, are otherwise found by their usual names.
	PositionColumn string `toml:"position-column"`
	TimeColumn     string `toml:"time-column"`
	SpeakerColumn  string `toml:"speaker-column"`
	ScenarioColumn string `toml:"scenario-column"`
	// DateOrder is needed only where dates such as 01/02/2024 leave it open.
	DateOrder DateOrder `toml:"date-order"`

	// These fill Step.Seed, Step.Gold and, from cells such as "pot=vessel; water=liquid",
	// Step.GoldMentions. No column does so unless it is named.
	SeedColumn         string `toml:"seed-column"`
	GoldColumn         string `toml:"gold-column"`
	GoldMentionsColumn string `toml:"gold-mentions-column"`

	// GroupColumn keeps a column for comparing groups, whatever its name,
	// and WithinColumn one within whose values they are compared.
	GroupColumn, WithinColumn string `toml:"-"`
	// Keep names the other columns that the files of a fit may hold.
	Keep []string `toml:"-"`

	// Steps says whether the steps are a log's exact activities, or free text.
	Steps StepKind `toml:"steps"`
	// Split says which texts a fit cuts into steps.
	Split Split `toml:"split"`
	// Scenario chooses among the scenarios of a file that has several. If the
	// files name no scenario, it names the corpus.
	Scenario string `toml:"scenario"`
	// Sheet chooses among the sheets of a workbook.
	Sheet string `toml:"sheet"`
	// Section names the heading above the steps, or is "none" to read all sections.
	Section string `toml:"section"`
	// Pattern reads a file of lines: a regular expression whose named groups are
	// the columns, such as `(?P<time>\S+) (?P<esd>\w+): (?P<text>.*)`.
	Pattern string `toml:"pattern"`
	// Layout is needed only where a table's header leaves it open.
	Layout Layout `toml:"layout"`
	// Encoding is the WHATWG name, such as "windows-1252", of those files that are
	// neither UTF-8 nor UTF-16 with a byte-order mark. It overrules an XML declaration.
	Encoding string `toml:"encoding"`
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
	parts, left := make([]*part, len(files)), new(int64(grid.MaxBytes))
	for i, f := range files {
		if parts[i], err = in.readPath(f.path, len(files) > 1, left); err != nil {
			return nil, err
		}
	}
	c, err := in.assembleOne(parts)
	if err != nil {
		return nil, err
	}
	c.describe(in.Paths, files)
	return c, nil
}

// Read reads one file's content from r, in place of in.Paths. The name stands
// in messages, and its extension, if it has one, tells the format.
func (in Input) Read(name string, r io.Reader) (*Corpus, error) {
	t, err := decode.File(name, r, 0, new(int64(grid.MaxBytes)), in.want(false))
	c, err := in.fromTable(name, t, err)
	if err == nil {
		c.describe([]string{name}, nil)
	}
	return c, err
}

// fromTable makes a corpus of one table, unless decoding it gave an error.
func (in Input) fromTable(name string, t *grid.Table, err error) (*Corpus, error) {
	p, err := in.plan(name, false, t, err)
	if err = cmp.Or(in.check(), err); err != nil {
		return nil, err
	}
	return in.assembleOne([]*part{p})
}

// readPath counts down left, the bytes that all files together may have.
func (in Input) readPath(path string, oneOfMany bool, left *int64) (*part, error) {
	t, err := decode.Path(path, left, in.want(oneOfMany))
	return in.plan(path, oneOfMany, t, err)
}

// plan says what a decoded table's columns mean. It adds the file's name to the
// decoder's error, or to its own.
func (in Input) plan(path string, oneOfMany bool, t *grid.Table, err error) (*part, error) {
	made := &plan.Plan{Table: t}
	if err == nil && !t.IsGold {
		made, err = plan.Make(t, in.want(oneOfMany))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &part{path: path, oneOfMany: oneOfMany, Plan: *made}, nil
}

func (in Input) want(oneOfMany bool) columns.Want {
	return columns.Want{
		ESD: in.ESDColumn, Text: in.TextColumn, Position: in.PositionColumn, Time: in.TimeColumn, Speaker: in.SpeakerColumn,
		Scenario: in.ScenarioColumn, Seed: in.SeedColumn, Gold: in.GoldColumn, Mentions: in.GoldMentionsColumn,
		Keep: append([]string{in.GroupColumn, in.WithinColumn}, in.Keep...), Group: in.GroupColumn,
		Layout: string(in.Layout), DateOrder: string(in.DateOrder), Sheet: in.Sheet, Section: in.Section, Pattern: in.Pattern,
		Encoding: in.Encoding, OneOfMany: oneOfMany,
	}
}

func (in Input) check() error {
	if in.SeedColumn != "" && in.GoldColumn != "" && grid.Key(in.SeedColumn) == grid.Key(in.GoldColumn) {
		return errors.New("the seed column and the gold column must differ: gold labels are for scoring only")
	}
	_, err := disk.NewTextReader(nil, in.Encoding)
	return cmp.Or(checkChoice("the layout", in.Layout, Long, Wide), checkChoice("the date order", in.DateOrder, DayFirst, MonthFirst),
		checkSteps(in.Split, in.Steps), err)
}

// describe names the corpus after its files, without their folders, which
// would mean nothing to whoever is sent a report. It notes the files that were skipped.
func (c *Corpus) describe(paths []string, files []listed) {
	for _, f := range slices.Backward(files) {
		if f.skipped != "" && !slices.Contains(c.Notes, f.skipped) {
			c.Notes = slices.Insert(c.Notes, 0, f.skipped)
		}
	}
	c.Origin = filepath.Base(paths[0])
	if len(paths) > 1 {
		c.Origin = note.Count(len(paths), "file") // One of many is often named after its author.
	} else if c.Name == "" {
		c.Name = decode.Stem(paths[0])
	}
}
