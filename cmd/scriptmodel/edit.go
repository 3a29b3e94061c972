package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

type editFlags struct {
	out, replay, encoding string
	corrections           []string
	events                int
	exact                 bool
	by                    scriptmodel.Reader
}

func newEditCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use:   "edit FIT --out DIR",
		Short: "Correct a learned script, without fitting it again",
		Long: `Edit changes the script in FIT, a folder that fit or edit wrote or its model,
and writes all that fit does to DIR. The model keeps its edits.

Events have the numbers that FIT gives them, and DIR numbers them afresh. The
edits are made in the order of the flags below, most of which may be repeated.

To teach the script, write each step's event in the column answer of review.csv,
in your own words, or "none". To move a step, change its event or its name there
or in assignments.csv. A row that you leave as it is says nothing.`,
		Example: `  scriptmodel edit coffee --rename "3=fill the filter" --merge 5,6 --out edited
  scriptmodel edit coffee --corrections coffee/review.csv --out edited
  scriptmodel edit more-coffee --replay edited --out more-edited`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.StringVar(&f.replay, "replay", "", "make again the edits of another `FIT`")
	flags.StringArrayVar(&f.corrections, "corrections", nil, "correct steps as the table in `FILE` says")
	flags.StringVar(&f.by.Name, "by", "", "the corrections are by `NAME`")
	flags.BoolVar(&f.by.Model, "model-labelled", false, "the corrections are by a language model")
	flags.BoolVar(&f.exact, "exact", false, "let no other steps follow the corrections")
	flags.StringVar(&f.encoding, "encoding", "", encodingUsage)
	for _, e := range editsByFlag() {
		flags.StringArray(e.flag, nil, e.usage)
	}
	flags.IntVar(&f.events, "events", 0, "merge similar events until at most `N` are left")
	return cmd
}

func (f *editFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) != 1:
		return errors.New("name one folder that fit wrote, or its model")
	case f.out == "":
		return errNoOut
	}
	fit, path, err := loadFit(args[0])
	if err != nil {
		return err
	}
	edits, err := f.edits(cmd, fit)
	if err != nil {
		return err
	}
	edited, err := fit.Edit(edits...)
	if err != nil {
		return err
	}
	folder, err := outdir.Claim(f.out, append(f.corrections, path)...)
	if err != nil {
		return err
	}
	defer folder.Release()
	if cmd.Context().Err() != nil {
		return errUnchanged
	}
	return writeEdited(cmd, folder, edited, f.out)
}

func writeEdited(cmd *cobra.Command, folder *outdir.Folder, edited *scriptmodel.Result, out string) error {
	if err := folder.Supersede(outdir.Script(), func(dir string) error { return export.Dir(edited, dir) }); err != nil {
		return err
	}
	warn(cmd, edited.Notes()...)
	return show(cmd, summary(edited, out))
}

func (f *editFlags) edits(cmd *cobra.Command, fit *scriptmodel.Result) (edits []scriptmodel.Edit, err error) {
	if f.replay != "" {
		earlier, _, err := loadFit(f.replay)
		if err != nil {
			return nil, err
		}
		if edits = earlier.Edits(); len(edits) == 0 {
			return nil, fmt.Errorf("--replay: %s has no edits", f.replay)
		}
	}
	for _, file := range f.corrections {
		corrections, err := fit.Corrections(corpus.Input{Paths: []string{file}, Encoding: f.encoding})
		if err != nil {
			return nil, err
		}
		if corrections.By = f.by; f.exact {
			corrections = scriptmodel.Exactly(corrections)
		}
		edits = append(edits, corrections)
	}
	for _, e := range editsByFlag() {
		for _, value := range cmd.Flag(e.flag).Value.(pflag.SliceValue).GetSlice() {
			parts := regexp.MustCompile(`(?s)^` + e.pattern + `$`).FindStringSubmatch(value)
			if parts == nil {
				return nil, fmt.Errorf("--%s is %q, but must be %s", e.flag, value, e.form)
			}
			edits = append(edits, e.edit(parts))
		}
	}
	if cmd.Flags().Changed("events") {
		edits = append(edits, scriptmodel.Reduce(f.events))
	}
	if len(edits) == 0 {
		return nil, errors.New(`say what to change, as with --rename, --merge or --corrections (see "scriptmodel edit --help")`)
	}
	return edits, nil
}

// A flagEdit is an edit that a flag spells. Its function takes the submatches of its pattern.
type flagEdit struct {
	flag, usage, form, pattern string
	edit                       func(parts []string) scriptmodel.Edit
}

func editsByFlag() []flagEdit {
	const n = `(\s*[+-]?\d{1,9}\s*)`
	return []flagEdit{{
		"move", "give one step an event, or 0 for none: `ESD:POSITION=N`", "ESD:POSITION=N, as in anna:3=5", `(.+):` + n + `=` + n,
		func(p []string) scriptmodel.Edit {
			return scriptmodel.MoveStep(p[1], numbers(p[2])[0], numbers(p[3])[0])
		},
	}, {
		"split-off", "make a new event of the steps like some examples: `NAME=STEP|STEP`", `NAME=STEP|STEP, as in "sugar=add sugar|sweeten it"`, `\s*(.*?)\s*=([^|]*)(.*)`,
		func(p []string) scriptmodel.Edit {
			return scriptmodel.SplitOff(p[1], p[2], strings.Split(p[3], "|")[1:]...)
		},
	}, {
		"split", "split event `N` in two", "an event's number", n,
		func(p []string) scriptmodel.Edit { return scriptmodel.Split(numbers(p[0])[0]) },
	}, {
		"merge", "make one event of `A,B` and any more", "two or more events' numbers, as in 4,5", n + `(,` + n + `)+`,
		func(p []string) scriptmodel.Edit { return scriptmodel.Merge(numbers(p[0])...) },
	}, {
		"set-aside", "give no event to the steps of event `N`, or of several between commas", "events' numbers, as in 4,5", n + `(,` + n + `)*`,
		func(p []string) scriptmodel.Edit { return scriptmodel.SetAside(numbers(p[0])...) },
	}, {
		"rename", "name an event: `N=NAME`", `N=NAME, as in "3=pay"`, n + `=(.*)`,
		func(p []string) scriptmodel.Edit { return scriptmodel.Rename(numbers(p[1])[0], p[2]) },
	}}
}

// numbers reads a list that a pattern has checked.
func numbers(list string) (all []int) {
	for field := range strings.SplitSeq(list, ",") {
		n, _ := strconv.Atoi(strings.TrimSpace(field))
		all = append(all, n)
	}
	return all
}
