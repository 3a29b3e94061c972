package corpus

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/internal/textfile"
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
	// TextColumn is what the step columns' names share: "Q3" for Q3_1, Q3_2.
	ESDColumn, TextColumn, PositionColumn, ScenarioColumn string

	// SeedColumn fills Step.Seed. No column steers a fit unless it is named.
	SeedColumn string
	// GoldColumn fills Step.Gold, and GoldMentionsColumn fills
	// Step.GoldMentions from cells such as "pot=vessel; water=liquid".
	GoldColumn, GoldMentionsColumn string

	// GroupColumn keeps a column for comparing groups, whatever its name.
	GroupColumn string

	// Split says which texts a fit cuts into steps.
	Split Split
	// Scenario chooses among the scenarios of a file that has several. If the
	// files name no scenario, it names the corpus.
	Scenario string
	// Sheet chooses among the sheets of a workbook.
	Sheet string
	// Layout is needed only where a table's header leaves it open.
	Layout Layout
	// Encoding is the WHATWG name, such as "windows-1252", of files that are
	// neither UTF-8 nor UTF-16 with a byte-order mark.
	Encoding string
}

// A Layout says what a row of a table is.
type Layout string

// The layouts. The zero value lets the header decide.
const (
	Long Layout = "long" // a row per step
	Wide Layout = "wide" // a row per ESD, as surveys export them
)

// Files returns a Source that reads the files and folders as one corpus.
func Files(paths ...string) Input { return Input{Paths: paths} }

// Load reads the files.
func (in Input) Load() (*Corpus, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	paths, notes, err := listFiles(in.Paths)
	if err != nil {
		return nil, err
	}
	parts := make([]*part, len(paths))
	size, used := 0, usage{}
	for i, path := range paths {
		data, err := textfile.ReadBytes(path, maxBytes)
		if err != nil {
			return nil, err
		}
		if size += len(data); size > maxBytes {
			return nil, fmt.Errorf("%s: the files together are larger than the limit of %d MiB", path, maxBytes>>20)
		}
		parts[i] = &part{path: path, oneOfMany: len(paths) > 1, usage: used}
		if err := in.readFile(parts[i], data); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		used = parts[i].usage
	}
	c, err := in.assemble(parts)
	if err != nil {
		return nil, err
	}
	c.describe(in.Paths)
	c.Notes = append(notes, c.Notes...)
	return c, nil
}

// Read reads one file's content from r, in place of in.Paths. The name stands
// in messages, and its extension, if it has one, tells the format.
func (in Input) Read(name string, r io.Reader) (*Corpus, error) {
	c, err := in.single(name, func(p *part) error {
		data, err := textfile.ReadAll(r, maxBytes)
		if err != nil {
			return err
		}
		return in.readFile(p, data)
	})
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
	p := &part{path: name}
	if err := read(p); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return in.assemble([]*part{p})
}

func (in Input) check() error {
	if in.Layout != "" && in.Layout != Long && in.Layout != Wide {
		return fmt.Errorf("the layout is %s, but must be long or wide", quote(string(in.Layout)))
	}
	if in.SeedColumn != "" && in.GoldColumn != "" && nameKey(in.SeedColumn) == nameKey(in.GoldColumn) {
		return errors.New("the seed column and the gold column must differ: gold labels are for scoring only")
	}
	return in.Split.check()
}

// describe names the corpus after its files, without their folders, which
// would mean nothing to whoever is sent a report.
func (c *Corpus) describe(paths []string) {
	c.Origin = filepath.Base(paths[0])
	if len(paths) > 1 {
		c.Origin = plural.Count(len(paths), "file") // One of many is often named after its author.
	} else if c.Name == "" {
		c.Name = stem(paths[0])
	}
}
