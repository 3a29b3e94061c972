package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

const modelFile = job.ModelFile

type fitFlags struct {
	input           inputFlags
	vectors         vectorFlags
	out, shard      string
	export          export.Options
	each, resume    bool
	checkpointEvery time.Duration
}

func newFitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use:   "fit FILE... --out DIR",
		Short: "Learn a script from write-ups of one task",
		Long: `Fit learns the script of the write-ups in the files, which are all of one task.
It prints the script, and writes its tables, report.html and the model to DIR.

A long fit saves its work as it goes, and when it is interrupted. The same
command with --resume goes on from there, to the same result.

With --each, every task is fitted into a folder of its own in DIR, and index.html
lists them. If no column or folder names the tasks, they are found by their words.
Machines that share DIR can each run one --shard; a run without it merges them.`,
		Example: `  scriptmodel fit --example coffee --out coffee
  scriptmodel fit steps.txt --out results
  scriptmodel fit survey.xlsx --text-column answer --gold-column event --out results
  scriptmodel fit steps.csv --preset thesis --iterations 20000 --out results --resume
  scriptmodel fit all-tasks.csv --each --out results`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.BoolVar(&f.each, "each", false, "find the tasks in the files, and fit each into its own folder")
	flags.StringVar(&f.shard, "shard", "", "with --each, fit only part `I/N` of the tasks, with I from 1 to N")
	flags.BoolVar(&f.resume, "resume", false, "go on from the model in DIR, if there is one")
	flags.DurationVar(&f.checkpointEvery, "checkpoint-every", job.Interval, "save the model after each `TIME` of sampling; 0 for never")
	registerExport(cmd, &f.export)
	f.input.register(cmd)
	flags.StringVar(&f.input.files.GroupColumn, "group-column", "", "compare the groups in the column `NAME`, or test its numbers for a trend")
	flags.StringVar(&f.input.files.WithinColumn, "within", "", "compare only write-ups that agree in the column `NAME`")
	notBoth(cmd, "example", "group-column", "an example has no groups")
	f.vectors.register(cmd)
	registerSettings(cmd)
	notBoth(cmd, "each", "example", "an example is one task")
	notBoth(cmd, "each", "vectors", "a file of vectors is for one task; use --encoder, or fit each task on its own")
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, paths []string) error {
	source, err := f.input.source(paths)
	if err != nil {
		return err
	}
	cfg, err := settings(cmd)
	switch err := cmp.Or(err, f.export.Validate()); {
	case err != nil:
		return err
	case f.out == "":
		return errNoOut
	case f.input.files.WithinColumn != "" && f.input.files.GroupColumn == "":
		return errors.New("--within needs --group-column, which says what to compare")
	case f.checkpointEvery < 0:
		return fmt.Errorf("--checkpoint-every is %v: it cannot be negative", f.checkpointEvery)
	case f.shard != "" && !f.each:
		return errors.New("--shard needs --each: one task is fitted on one machine")
	case f.each:
		return f.fitEach(cmd, source.(corpus.Input), cfg)
	}
	c, err := load(cmd, source)
	if err != nil {
		return err
	}
	parsed := spareMemory(c)
	if source, err = f.vectors.attach(cmd, c, cfg.Workers); err != nil {
		return err
	}
	if !f.resume {
		source = handedOver{source}
	}
	bar := newBar(cmd, "sweeps")
	result, err := job.InFolder{
		Source: source, Config: cfg, Dir: f.out, Inputs: append(paths, f.vectors.file),
		Resume: f.resume, Unset: unsetSettings(cmd), Interval: f.checkpointEvery, Write: f.export.Dir,
		Begin: func(from, until int) {
			parsed()
			if from > 0 {
				cmd.PrintErrf("Resuming at sweep %d of %d, with that fit's settings.\n", from, until)
			} else if f.resume {
				warn(cmd, fmt.Sprintf("there is no fit in %s to resume, so this one starts at sweep 0", f.out))
			}
		},
		Progress: func(p scriptmodel.Progress) { bar.draw(p.Sweep, p.Until) },
	}.Run(cmd.Context())
	bar.erase()
	if err != nil {
		return err
	}
	warn(cmd, result.Notes()...)
	return show(cmd, summary(result, f.out))
}

// A handedOver corpus is read by one fit alone, which so need not hold it twice.
type handedOver struct{ corpus.Source }

func (handedOver) HandOver() {}

// spareMemory keeps the heap of a large fit from doubling between collections, as
// Go's default lets it. Call what it returns once the corpus is parsed: from then on
// the runtime also hands freed memory back, to stay near what the fit holds.
func spareMemory(c *corpus.Corpus) (parsed func()) {
	const manySteps, growthPercent, leastLimit, headroom = 1_000_000, 33, 1.7e9, 1.6
	if c.NumSteps() <= manySteps || os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	debug.SetGCPercent(growthPercent)
	return func() {
		var held runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&held)
		debug.SetMemoryLimit(int64(max(leastLimit, headroom*float64(held.HeapAlloc))))
	}
}

func summary(result *scriptmodel.Result, out string) string {
	return fmt.Sprintf("%s\n%s%s%sResults are in %s; start with report.html.", result, goldScores(result), groupDifferences(result), omittedFiles(result, out), out)
}

// goldScores is a line of scores, or nothing if the corpus has no gold labels.
func goldScores(result *scriptmodel.Result) string {
	var scores []string
	for _, row := range result.Metrics().Maps() {
		if row["f1"] != nil {
			scores = append(scores, fmt.Sprintf("%s %.2f", row["task"], row["f1"]))
		}
	}
	if len(scores) == 0 {
		return ""
	}
	return "F1 against the gold labels: " + strings.Join(scores, ", ") + ".\n"
}

// groupDifferences is a line about groups.csv, or nothing if no groups were compared.
func groupDifferences(result *scriptmodel.Result) string {
	rows, err := result.Groups("")
	if err != nil {
		return ""
	}
	differ := slices.DeleteFunc(rows.Col("p_adjusted").Float(), func(p float64) bool { return p >= 0.05 })
	return fmt.Sprintf("The groups differ in %d of the %s in groups.csv, at p_adjusted < 0.05.\n", len(differ), note.Count(rows.Nrow(), "comparison"))
}
