package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/captions" // The command reads every format.
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/markdown" // Likewise.
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/parquet"  // Likewise.
)

const encodingUsage = "read files that are not UTF-8 in the encoding `NAME`, such as windows-1252"

// inputFlags say which write-ups a command reads, and how.
type inputFlags struct {
	example string
	files   corpus.Input
}

func (in *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&in.example, "example", "", "read the bundled, model-written example `NAME` in place of files")
	flags.StringVar(&in.files.ESDColumn, "esd-column", "", "the column `NAME` says which write-up a row belongs to (none: use no ids)")
	flags.StringVar(&in.files.TextColumn, "text-column", "", "the column `NAME` holds the steps")
	flags.StringVar(&in.files.PositionColumn, "position-column", "", "the column `NAME` orders a write-up's steps (none: use no positions)")
	flags.StringVar(&in.files.SpeakerColumn, "speaker-column", "", "the column `NAME` says who said or did a step (none: use no speakers)")
	flags.StringVar(&in.files.TimeColumn, "time-column", "", "the column `NAME` has the times that order the steps (none: use no times)")
	flags.StringVar((*string)(&in.files.DateOrder), "date-order", "", "the `ORDER` in dates such as 01/02/2024: dmy or mdy")
	flags.StringVar(&in.files.ScenarioColumn, "scenario-column", "", "the column `NAME` says which scenario a row belongs to (none: use no scenarios)")
	flags.StringVar(&in.files.SeedColumn, "seed-column", "", "the column `NAME` gives event names to a few steps, and steers a fit")
	flags.StringVar(&in.files.GoldColumn, "gold-column", "", "the column `NAME` holds true events, for scoring only")
	flags.StringVar(&in.files.GoldMentionsColumn, "gold-mentions-column", "", "the column `NAME` holds true participants, for scoring only")
	flags.StringArrayVar(&in.files.Keep, "keep-column", nil, "write the column `NAME` to the results too (may be repeated)")
	flags.StringVar((*string)(&in.files.Steps), "steps", "", "the `KIND` of step: activities (each text is its own event) or text (like wordings are grouped)")
	flags.StringVar(&in.files.Scenario, "scenario", "", "read only the scenario `NAME` of a file that has several")
	flags.StringVar(&in.files.Sheet, "sheet", "", "read the sheet `NAME` of a workbook")
	flags.StringVar(&in.files.Section, "section", "", "the steps are under the heading `NAME` (none: read all sections)")
	flags.StringVar(&in.files.Pattern, "pattern", "", "read lines by a `REGEXP` whose named groups are the columns, such as (?P<esd>\\w+): (?P<text>.*)")
	flags.StringVar((*string)(&in.files.Layout), "layout", "", "a table's `LAYOUT`: long (a row per step) or wide (a row per write-up)")
	flags.StringVar((*string)(&in.files.Split), "split", "", "`WHEN` to cut texts into steps: always or never (by default, paragraphs are cut)")
	flags.StringVar(&in.files.Encoding, "encoding", "", encodingUsage)
	for _, name := range []string{
		"esd-column", "text-column", "position-column", "time-column", "date-order", "scenario-column", "seed-column",
		"gold-column", "gold-mentions-column", "scenario", "sheet", "layout", "split", "encoding", "speaker-column", "keep-column", "steps", "section", "pattern",
	} {
		notBoth(cmd, "example", name, "an example is not read from a file")
	}
	complete(cmd, "example", datasets.Examples()...)
	complete(cmd, "steps", corpus.StepsActivities, corpus.StepsText)
	complete(cmd, "layout", corpus.Long, corpus.Wide)
	complete(cmd, "date-order", corpus.DayFirst, corpus.MonthFirst)
	complete(cmd, "split", corpus.SplitAlways, corpus.SplitNever)
}

// source returns the files at paths as one corpus, or else the example.
func (in *inputFlags) source(paths []string) (corpus.Source, error) {
	switch {
	case in.example != "" && len(paths) > 0:
		return nil, fmt.Errorf("give files or --example, not both: %q was taken for a file", paths[0])
	case in.example != "":
		return datasets.Example(in.example), nil
	case len(paths) == 0:
		return nil, errors.New("name the files to read, or try --example coffee")
	case slices.Contains(datasets.Examples(), datasets.Example(paths[0])) && !disk.Exists(paths[0]):
		return nil, fmt.Errorf("there is no file %[1]q: for the bundled example, write --example %[1]s", paths[0])
	}
	files := in.files
	files.Paths = paths
	return files, nil
}

// load reads the source, and says on standard error what was read.
func load(cmd *cobra.Command, source corpus.Source) (*corpus.Corpus, error) {
	c, err := source.Load()
	if err != nil {
		return nil, err
	}
	cmd.PrintErrln(printable(c.Summary()))
	return c, nil
}

// complete makes the shell offer the given values for a flag.
func complete[T ~string](cmd *cobra.Command, flag string, values ...T) {
	choices := make([]string, len(values))
	for i, value := range values {
		choices[i] = string(value)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
