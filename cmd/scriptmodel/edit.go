package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

type editFlags struct {
	out, replay, encoding          string
	corrections, splitOff, move    []string
	rename, merge, split, setAside []string
	events                         int
	exact                          bool
	by                             scriptmodel.Reader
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
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.StringVar(&f.replay, "replay", "", "make again the edits of another `FIT`")
	flags.StringArrayVar(&f.corrections, "corrections", nil, "correct steps as the table in `FILE` says")
	flags.StringVar(&f.by.Name, "by", "", "the corrections are by `NAME`")
	flags.BoolVar(&f.by.Model, "model-labelled", false, "the corrections are by a language model")
	flags.BoolVar(&f.exact, "exact", false, "let no other steps follow the corrections")
	flags.StringVar(&f.encoding, "encoding", "", encodingUsage)
	flags.StringArrayVar(&f.move, "move", nil, "give one step an event, or 0 for none: `ESD:POSITION=N`")
	flags.StringArrayVar(&f.splitOff, "split-off", nil, "make a new event of the steps like some examples: `NAME=STEP|STEP`")
	flags.StringArrayVar(&f.split, "split", nil, "split event `N` in two")
	flags.StringArrayVar(&f.merge, "merge", nil, "make one event of `A,B` and any more")
	flags.StringArrayVar(&f.setAside, "set-aside", nil, "give no event to the steps of event `N`, or of several between commas")
	flags.StringArrayVar(&f.rename, "rename", nil, "name an event: `N=NAME`")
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
	folder, err := outdir.Claim(f.out, append(slices.Clone(f.corrections), path)...)
	if err != nil {
		return err
	}
	defer folder.Release()
	if cmd.Context().Err() != nil {
		return errors.New("interrupted; nothing was changed")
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
	for _, flag := range []struct {
		name, form string
		values     []string
		parse      func(value string) (scriptmodel.Edit, bool)
	}{
		{"move", "ESD:POSITION=N, as in anna:3=5", f.move, parseMove},
		{"split-off", `NAME=STEP|STEP, as in "sugar=add sugar|sweeten it"`, f.splitOff, parseSplitOff},
		{"split", "an event's number", f.split, parseSplit},
		{"merge", "two or more events' numbers, as in 4,5", f.merge, forEvents(2, scriptmodel.Merge[int])},
		{"set-aside", "events' numbers, as in 4,5", f.setAside, forEvents(1, scriptmodel.SetAside[int])},
		{"rename", `N=NAME, as in "3=pay"`, f.rename, parseRename},
	} {
		for _, value := range flag.values {
			edit, ok := flag.parse(value)
			if !ok {
				return nil, fmt.Errorf("--%s is %q, but must be %s", flag.name, value, flag.form)
			}
			edits = append(edits, edit)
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

func number(value string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(value))
	return n, err == nil
}

func parseMove(value string) (scriptmodel.Edit, bool) {
	// An id may hold either sign.
	colon, equals := strings.LastIndex(value, ":"), strings.LastIndex(value, "=")
	if colon < 1 || equals < colon {
		return scriptmodel.Edit{}, false
	}
	position, isPosition := number(value[colon+1 : equals])
	event, isEvent := number(value[equals+1:])
	return scriptmodel.MoveStep(value[:colon], position, event), isPosition && isEvent
}

func parseSplitOff(value string) (scriptmodel.Edit, bool) {
	name, list, ok := strings.Cut(value, "=")
	examples := strings.Split(list, "|")
	return scriptmodel.SplitOff(strings.TrimSpace(name), examples[0], examples[1:]...), ok
}

func parseSplit(value string) (scriptmodel.Edit, bool) {
	event, ok := number(value)
	return scriptmodel.Split(event), ok
}

func parseRename(value string) (scriptmodel.Edit, bool) {
	left, name, hasName := strings.Cut(value, "=")
	event, ok := number(left)
	return scriptmodel.Rename(event, name), ok && hasName
}

func forEvents(fewest int, edit func(...int) scriptmodel.Edit) func(string) (scriptmodel.Edit, bool) {
	return func(value string) (scriptmodel.Edit, bool) {
		var events []int
		for field := range strings.SplitSeq(value, ",") {
			event, ok := number(field)
			if !ok {
				return scriptmodel.Edit{}, false
			}
			events = append(events, event)
		}
		return edit(events...), len(events) >= fewest
	}
}
