package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// fitsFolder, inside --out, holds the scores of each finished fit.
const fitsFolder = "fits"

type sweepFlags struct {
	out, shard string
	workers    int
	vectors    vectorFlags
}

func newSweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep GRID --out DIR",
		Short: "Fit and score many settings, seeds and scenarios",
		Long: `Sweep fits every scenario, setting and seed of a grid file on all cores, and
writes a table of scores with curves and heat maps to DIR. GRID is TOML:

  examples = ["coffee", "shower"]
  seeds = [1, 2, 3]

  [settings]
  event-types = [10, 20, 30]

  [scenarios.survey]
  files = ["answers.csv"]

Finished fits are stored in DIR, and the next run fits only what is missing.
Machines that share DIR can each run one --shard; a run without it merges them.`,
		Example: `  scriptmodel sweep grid.toml --out results
  scriptmodel sweep grid.toml --out results --shard 2/8`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "store the fits and write the results in `DIR`")
	flags.StringVar(&f.shard, "shard", "", "fit and store only part `I/N` of the sweep, with I from 1 to N")
	flags.IntVar(&f.workers, "workers", 0, "use at most `N` cores (0: all)")
	f.vectors.register(cmd)
	return cmd
}

func (f *sweepFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New(`name one grid file (see "scriptmodel sweep --help")`)
	}
	if f.out == "" {
		return errNoOut
	}
	plan, err := sweep.ReadPlan(args[0])
	if err != nil {
		return err
	}
	inputs := []string{f.vectors.file}
	for _, name := range slices.Sorted(maps.Keys(plan.Scenarios)) {
		if files, ok := plan.Scenarios[name].(corpus.Input); ok {
			_, _ = load(cmd, files) // The sweep reports a scenario that cannot be read.
			inputs = append(inputs, files.Paths...)
		}
	}
	if err := f.vectors.forSweep(cmd, plan.Scenarios, f.workers); err != nil {
		return err
	}
	if f.shard != "" { // The folder stays unclaimed, since other shards are writing to it.
		_, counts, err := f.fit(cmd, plan)
		if err != nil {
			return err
		}
		return show(cmd, fmt.Sprintf("Shard %s has %s\nRun the sweep without --shard to write its results.", f.shard, counts))
	}
	folder, err := outdir.Claim(f.out, inputs...)
	if err != nil {
		return err
	}
	defer folder.Release()
	fits, counts, err := f.fit(cmd, plan)
	if err != nil {
		return err
	}
	if err := folder.Supersede(outdir.Sweep(), func(dir string) error { return sweep.Save(fits, dir) }); err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("%s\n\n%s\nResults are in %s; start with summary.csv.", counts, sweep.Verdict(fits), f.out))
}

// fit runs the shard, and says how many of its fits were new, stored or failed.
func (f *sweepFlags) fit(cmd *cobra.Command, plan sweep.Plan) (fits dataframe.DataFrame, counts string, err error) {
	bar, stored, all := newBar(cmd, "fits"), -1, 0
	fits, err = sweep.Run(cmd.Context(), plan, sweep.Options{
		Dir: filepath.Join(f.out, fitsFolder), Workers: f.workers, Shard: f.shard,
		Progress: func(done, total int) {
			if stored < 0 {
				stored, all = done, total
			}
			bar.draw(done, total)
		},
	})
	bar.erase()
	if err != nil && !errors.Is(err, context.Canceled) {
		return fits, "", err
	}
	warn(cmd, sweep.Warnings(fits)...)
	failed := len(slices.DeleteFunc(fits.Col("error").Records(), func(cause string) bool { return cause == "" }))
	switch {
	case err != nil:
		return fits, "", fmt.Errorf("interrupted with %d of %d fits stored: run the same command to go on", fits.Nrow()-failed, all)
	case failed > 0 && failed == all:
		return fits, "", errors.New("every fit failed")
	}
	return fits, fmt.Sprintf("%s: %d new, %d stored, %d failed.", note.Count(all, "fit"), all-stored-failed, stored, failed), nil
}
