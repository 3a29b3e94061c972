package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

// modelFile is both the finished model and the checkpoint.
const modelFile = "model.scriptmodel"

type fitFlags struct {
	input           inputFlags
	out             string
	resume          bool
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
command with --resume goes on from there, to the same result.`,
		Example: `  scriptmodel fit --example coffee --out coffee
  scriptmodel fit steps.txt --out results
  scriptmodel fit survey.xlsx --text-column answer --gold-column event --out results
  scriptmodel fit steps.csv --preset thesis --iterations 20000 --out results --resume`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.BoolVar(&f.resume, "resume", false, "go on from the model in DIR, if there is one")
	flags.DurationVar(&f.checkpointEvery, "checkpoint-every", 30*time.Second, "save the model after each `TIME` of sampling; 0 for never")
	f.input.register(cmd)
	registerSettings(cmd)
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, paths []string) error {
	source, err := f.input.source(paths)
	if err != nil {
		return err
	}
	cfg, err := settings(cmd)
	switch {
	case err != nil:
		return err
	case f.out == "":
		return errNoOut
	case f.checkpointEvery < 0:
		return fmt.Errorf("--checkpoint-every is %v: it cannot be negative", f.checkpointEvery)
	}
	sampler, err := scriptmodel.NewSampler(source, cfg)
	if err != nil {
		return err
	}
	folder, err := outdir.Claim(f.out, paths...)
	if err != nil {
		return err
	}
	defer folder.Release()
	if f.resume {
		if err := resume(cmd, sampler, filepath.Join(f.out, modelFile), cfg.Iterations); err != nil {
			return err
		}
	}
	if err := f.sample(cmd, sampler, folder, cfg.Iterations); err != nil {
		return err
	}
	result := sampler.Result()
	warn(cmd, result.Notes()...)
	if err := folder.Supersede(outdir.Script(), func(dir string) error { return export.Dir(result, dir) }); err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("%s\n%sResults are in %s; start with report.html.", result, goldScores(result), f.out))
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

// resume starts afresh if there is no model, so that a job which may be killed
// before its first checkpoint can always be run with --resume.
func resume(cmd *cobra.Command, sampler *scriptmodel.Sampler, path string, until int) error {
	earlier, err := scriptmodel.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		warn(cmd, fmt.Sprintf("there is no %s to resume, so the fit starts at sweep 0", path))
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; without --resume, the fit starts afresh and replaces it", err)
	}
	if err := sampler.Resume(earlier); err != nil {
		return fmt.Errorf("cannot resume %s: %w; repeat the earlier command, or choose another --out", path, err)
	}
	if sampler.Sweeps() > until {
		return fmt.Errorf("cannot resume %s: it has %d sweeps already, and --iterations is %d", path, sampler.Sweeps(), until)
	}
	cmd.PrintErrf("Resuming at sweep %d of %d.\n", sampler.Sweeps(), until)
	return nil
}

// sample runs the sampler to its end, with checkpoints on the way and on an interrupt.
func (f *fitFlags) sample(cmd *cobra.Command, sampler *scriptmodel.Sampler, folder *outdir.Folder, until int) error {
	bar := newProgressBar(cmd, until, "sweeps")
	defer func() { _ = bar.Clear() }()
	first := sampler.Sweeps()
	for {
		runSlice(cmd.Context(), sampler, until, f.checkpointEvery, func(sweep int) { _ = bar.Set(sweep) })
		if sampler.Sweeps() == until {
			return nil
		}
		if sampler.Sweeps() == first {
			return errors.New("interrupted before the first sweep; nothing was changed")
		}
		err := folder.Replace(func(dir string) error { return sampler.Result().Save(filepath.Join(dir, modelFile)) })
		if err != nil {
			return err
		}
		if cmd.Context().Err() != nil {
			return fmt.Errorf("interrupted at sweep %d of %d, and saved in %s: add --resume to go on",
				sampler.Sweeps(), until, filepath.Join(f.out, modelFile))
		}
	}
}

// runSlice samples for about the given time. The clock is read only after
// sweeps, so that even the shortest slice gets somewhere.
func runSlice(ctx context.Context, sampler *scriptmodel.Sampler, until int, length time.Duration, progress func(sweep int)) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	begun := time.Now()
	// With valid settings, Run fails only because ctx has ended.
	_ = sampler.Run(ctx, until, func(p scriptmodel.Progress) {
		progress(p.Sweep)
		if length > 0 && time.Since(begun) >= length {
			stop()
		}
	})
}
