// Package tasks fits many tasks in one go: every scenario of a folder or of a
// table's task column, each into a folder of its own, with an index across them.
package tasks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

// Options say where and how the tasks are fitted. Only Prepare changes a result.
type Options struct {
	// Dir takes index.html, tasks.csv and a folder for each task.
	Dir string
	// Resume keeps the tasks that are finished in Dir, and goes on with the rest.
	Resume bool
	// CheckpointEvery is the time between a task's checkpoints: 30 seconds if
	// it is 0, and never if it is negative.
	CheckpointEvery time.Duration
	// Prepare, if not nil, loads each task, for example to give its steps vectors.
	// It may use so many cores, and is called for several tasks at once.
	Prepare func(ctx context.Context, task corpus.Source, cores int) (*corpus.Corpus, error)
	// Export says how each task's files are written.
	Export export.Options
	// Progress, if not nil, is called after each task, never twice at a time.
	Progress func(done, total int)
}

// Fit learns a script for each task of the input, on cfg.Workers cores, and
// writes into the task's folder what [export.Dir] would. It returns the table of
// tasks.csv, which has a row for each task:
//
//   - task, and folder, which is inside Dir;
//   - esds, steps and events, as counts, and verdict;
//   - events_f1, if the task has gold labels;
//   - notes, a line each;
//   - error, which is empty unless the task failed.
//
// A task that fails does not stop the others. If ctx ends, each task under way
// saves a checkpoint, and Fit returns ctx's error.
func Fit(ctx context.Context, input corpus.Input, cfg scriptmodel.Config, opts Options) (dataframe.DataFrame, error) {
	outcomes, err := fitAll(ctx, input, cfg, opts)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	return tabulate(outcomes), nil
}

func fitAll(ctx context.Context, input corpus.Input, cfg scriptmodel.Config, opts Options) ([]outcome, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if opts.Dir == "" {
		return nil, errors.New("Options.Dir is empty: name a folder for the results")
	}
	tasks, err := input.Tasks()
	if err != nil {
		return nil, err
	}
	top, err := outdir.Claim(opts.Dir, input.Paths...)
	if err != nil {
		return nil, err
	}
	defer top.Release()

	outcomes, taken := make([]outcome, len(tasks)), map[string]bool{}
	for i, task := range tasks {
		outcomes[i] = outcome{Task: task.Name, Folder: folderFor(task.Name, taken)}
	}
	err = job.Each(ctx, len(tasks), cfg.Workers, func(ctx context.Context, i, cores int) error {
		fit := job.InFolder{
			Source: tasks[i], Config: cfg, Dir: top.Path(outcomes[i].Folder), Inputs: input.Paths,
			Resume: opts.Resume, Interval: cmp.Or(opts.CheckpointEvery, job.Interval), Write: opts.Export.Dir,
		}
		fit.Config.Workers = cores
		result, err := opts.run(ctx, fit)
		switch {
		case err == nil:
			outcomes[i].describe(result)
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			outcomes[i].Error = withoutFolders(err.Error(), opts.Dir, input.Paths)
		}
		return nil
	}, opts.Progress)
	if err != nil {
		return nil, err
	}
	// A slip that fails every task, such as a wrong column, must not empty an earlier run's index.
	if disk.Exists(top.Path(indexFile)) && !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Error == "" }) {
		return outcomes, nil
	}
	return outcomes, top.Supersede(outdir.Set{Name: "tasks"}, func(dir string) error { return writeIndex(dir, outcomes) })
}

func (o Options) run(ctx context.Context, fit job.InFolder) (*scriptmodel.Result, error) {
	if o.Prepare != nil {
		var err error
		if fit.Source, err = o.Prepare(ctx, fit.Source, fit.Config.Workers); err != nil {
			return nil, err
		}
	}
	return fit.Run(ctx)
}

// reserved matches the names of our backups and of Windows's devices.
var reserved = regexp.MustCompile(`^(backup-\d+|con|prn|aux|nul|com\d|lpt\d)$`)

// folderFor returns a name that is safe on any file system, and not yet taken.
func folderFor(task string, taken map[string]bool) string {
	stem := cmp.Or(job.Slug(task), "task")
	if reserved.MatchString(stem) || stem == "backup" {
		stem += "-task"
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[name] = true
	return name
}

// withoutFolders keeps the machine's paths out of a message that is written down.
func withoutFolders(message, dir string, inputs []string) string {
	const separator = string(filepath.Separator)
	for _, path := range append([]string{dir}, inputs...) {
		if parent := filepath.Dir(filepath.Clean(path)); filepath.IsAbs(path) && parent != separator {
			message = strings.ReplaceAll(message, parent+separator, "")
		}
	}
	return message
}
