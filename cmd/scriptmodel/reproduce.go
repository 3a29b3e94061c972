package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/experiments"
)

type reproduceFlags struct {
	out, data, cache   string
	scenarios, systems []string
	events             eventFlags
	seeds, iterations  int
}

// resultsName stands for the items that docs/results.md quotes, on its scenarios.
const (
	resultsName      = "results"
	resultsItems     = "claims default-model table-8.1 table-8.2 table-8.3 table-8.5 singletons gold-participants prior-by-size systems roles role-pairs"
	resultsScenarios = "Cake Library Airplane Tree Bus"
)

// namesPerRow fits a list of items in 80 columns.
const namesPerRow = 5

func newReproduceCommand() *cobra.Command {
	var f reproduceFlags
	defaults := experiments.OnExamples()
	cmd := &cobra.Command{
		Use:   "reproduce [ITEM...] --out DIR",
		Short: "Rebuild the figures and tables of the thesis",
		Long: `Reproduce rebuilds the figures and tables of Frermann (2013), with the published
numbers beside ours. The thesis's own corpora are not available: it runs on the
bundled examples, whose scores are no evidence, or with --data on DeScript.
It never uses the network.

Each item is a table (.csv), a figure (.svg and .pdf) or both, with its caption
(.txt) and its LaTeX (.tex); paper.tex prints them. Name some to build only those:

` + inRows(experiments.Names()) + `

These are built only when named. The last is all that the manual's page of
results quotes from this command, on DeScript's five development scenarios:

` + inRows(append(experiments.Extras(), resultsName)),
		Example: `  scriptmodel reproduce --out thesis
  scriptmodel download descript --data corpora
  scriptmodel reproduce table-8.1 claims --data corpora --out thesis
  scriptmodel reproduce table-8.3 --moves thesis --prior-update component --iterations 6000 --out thesis
  scriptmodel reproduce table-8.1 differences --system mine.csv --event-column cluster --out thesis`,
		ValidArgs: slices.Concat(experiments.Names(), experiments.Extras(), []string{resultsName}),
		Args:      checkItems,
		RunE:      f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.StringVar(&f.data, "data", "", "run on the copy of DeScript in `DIR`")
	flags.StringSliceVar(&f.scenarios, "scenarios", nil, "score only the scenarios `A,B`, named as in the tables")
	flags.IntVar(&f.seeds, "seeds", defaults.Seeds, "the number of fits behind each mean")
	flags.IntVar(&f.iterations, "iterations", defaults.Config.Iterations, "the sweeps of each fit; the thesis has 6000")
	flags.String("moves", string(defaults.Config.Moves), "the sampler's `MOVES`: blocked, or the thesis's own: thesis")
	flags.String("prior-update", string(defaults.Config.PriorUpdate), "the WordNet prior's `UPDATE`: elliptical, or the thesis's own: component")
	flags.StringVar(&f.cache, "cache", "", "keep the fits in `DIR`, so that another run need not repeat them")
	flags.StringArrayVar(&f.systems, "system", nil, "add rows for your own system, from a `FILE` that labels the item steps; may be repeated")
	f.events.register(cmd)
	cmd.MarkFlagsRequiredTogether("system", "event-column")
	complete(cmd, "moves", scriptmodel.BlockedMoves, scriptmodel.ThesisMoves)
	complete(cmd, "prior-update", scriptmodel.EllipticalUpdate, scriptmodel.ComponentUpdate)
	return cmd
}

func checkItems(cmd *cobra.Command, names []string) error {
	for _, name := range names {
		if !slices.Contains(cmd.ValidArgs, name) {
			return fmt.Errorf("there is no item %q; choose from\n%s", name, inRows(cmd.ValidArgs))
		}
	}
	return nil
}

func inRows(words []string) string {
	var rows []string
	for row := range slices.Chunk(words, namesPerRow) {
		rows = append(rows, "  "+strings.Join(row, "  "))
	}
	return strings.Join(rows, "\n")
}

func (f *reproduceFlags) study(cmd *cobra.Command, onDeScript bool) (study experiments.Study, err error) {
	study = experiments.OnExamples()
	if onDeScript {
		if study, err = experiments.OnDeScript(f.data); err != nil {
			return study, err
		}
	}
	study.Seeds, study.Config.Iterations, study.Cache = f.seeds, f.iterations, f.cache
	for _, name := range []string{"moves", "prior-update"} {
		if study.Config, err = study.Config.With(name, cmd.Flag(name).Value.String()); err != nil {
			return study, err
		}
	}
	for _, path := range f.systems {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		study.Systems = append(study.Systems, experiments.FromFile(name, corpus.Files(path), f.events.column, f.events.noEvent...))
	}
	if len(f.scenarios) > 0 {
		return study.Only(f.scenarios...)
	}
	return study, nil
}

func (f *reproduceFlags) run(cmd *cobra.Command, names []string) error {
	if f.out == "" {
		return errNoOut
	}
	at := slices.Index(names, resultsName)
	if at >= 0 {
		names = slices.Concat(names[:at], strings.Fields(resultsItems), slices.DeleteFunc(names[at:], func(name string) bool { return name == resultsName }))
		if len(f.scenarios) == 0 {
			f.scenarios = strings.Fields(resultsScenarios)
		}
	}
	study, err := f.study(cmd, at >= 0 || cmd.Flags().Changed("data"))
	if err != nil {
		return err
	}
	folder, err := outdir.Claim(f.out, f.systems...)
	if err != nil {
		return err
	}
	defer folder.Release()
	bar := newBar(cmd, "fits")
	study.Progress = bar.draw
	items, err := study.Run(cmd.Context(), names...)
	bar.erase()
	if err != nil {
		return err
	}
	if err := folder.Replace(func(dir string) error { return experiments.SaveAll(items, dir) }); err != nil {
		return err
	}
	if warning := study.Warning(); warning != "" && slices.ContainsFunc(items, func(it experiments.Item) bool { return strings.Contains(it.Method, warning) }) {
		warn(cmd, warning)
	}
	var verdicts, titles strings.Builder
	for _, item := range items {
		fmt.Fprintf(&titles, "%-18s %s\n", item.Name, item.Title)
		if item.Name == "claims" {
			for _, row := range item.Table.Maps() {
				fmt.Fprintf(&verdicts, "%-10s %s (%s)\n", row["verdict"], row["claim"], row["quantity"])
			}
			verdicts.WriteString("\n")
		}
	}
	return show(cmd, fmt.Sprintf("%s%s\nThe study ran on %s.\nResults are in %s; each .txt file is a caption.", &verdicts, &titles, study.Data, f.out))
}
