package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/experiments"
)

type reproduceFlags struct {
	out, data         string
	seeds, iterations int
}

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

Each item is a .csv table, an .svg figure or both, with its caption in a .txt
file. Name some to build only those:

` + inRows(experiments.Names(), 5),
		Example: `  scriptmodel reproduce --out thesis
  scriptmodel download descript --data corpora
  scriptmodel reproduce table-8.1 claims --data corpora --out thesis`,
		ValidArgs: experiments.Names(),
		Args:      checkItems,
		RunE:      f.run,
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the results to `DIR`")
	cmd.Flags().StringVar(&f.data, "data", "", "run on the copy of DeScript in `DIR`")
	cmd.Flags().IntVar(&f.seeds, "seeds", defaults.Seeds, "the number of fits behind each mean")
	cmd.Flags().IntVar(&f.iterations, "iterations", defaults.Config.Iterations, "the sweeps of each fit; the thesis has 6000")
	return cmd
}

func checkItems(cmd *cobra.Command, names []string) error {
	for _, name := range names {
		if !slices.Contains(cmd.ValidArgs, name) {
			return fmt.Errorf("there is no item %q; choose from\n%s", name, inRows(cmd.ValidArgs, 5))
		}
	}
	return nil
}

func inRows(words []string, n int) string {
	var rows []string
	for row := range slices.Chunk(words, n) {
		rows = append(rows, "  "+strings.Join(row, "  "))
	}
	return strings.Join(rows, "\n")
}

func (f *reproduceFlags) run(cmd *cobra.Command, names []string) (err error) {
	if f.out == "" {
		return errNoOut
	}
	study := experiments.OnExamples()
	if cmd.Flags().Changed("data") {
		if study, err = experiments.OnDeScript(f.data); err != nil {
			return err
		}
	}
	folder, err := outdir.Claim(f.out)
	if err != nil {
		return err
	}
	defer folder.Release()
	bar := newProgressBar(cmd, 1, "fits")
	study.Seeds, study.Config.Iterations = f.seeds, f.iterations
	study.Progress = func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done)
	}
	items, err := study.Run(cmd.Context(), names...)
	_ = bar.Clear()
	if err != nil {
		return err
	}
	if err := folder.Replace(func(dir string) error { return saveItems(dir, items) }); err != nil {
		return err
	}
	var list strings.Builder
	for _, item := range items {
		fmt.Fprintf(&list, "%-18s %s\n", item.Name, item.Title)
	}
	return show(cmd, fmt.Sprintf("%s\nThe study ran on %s.\nResults are in %s; each .txt file is a caption.", &list, study.Data, f.out))
}

func saveItems(dir string, items []experiments.Item) error {
	for _, item := range items {
		if err := item.Save(dir); err != nil {
			return err
		}
	}
	return nil
}
