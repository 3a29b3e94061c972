// Package tasks fits many tasks in one go: those of a folder, of a table's task column or
// of an unsorted pile. Each gets a folder of its own, and an index lists them.
package tasks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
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
	// Dir takes index.html, tasks.csv, write-ups.csv and a folder for each task.
	Dir string
	// Resume keeps the tasks that are finished in Dir, and goes on with the rest.
	Resume bool
	// Shard, such as "2/8", fits every 8th task from the 2nd on, and writes no
	// index. A later run without it fits what is missing, and writes the index.
	Shard string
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
// If the input names no tasks, Fit finds them by the write-ups' words. A write-up
// that belongs to none is not fitted, and has no task in write-ups.csv.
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

func fitAll(ctx context.Context, input corpus.Input, cfg scriptmodel.Config, opts Options) ([]*outcome, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if opts.Dir == "" {
		return nil, errors.New("Options.Dir is empty: name a folder for the results")
	}
	earlier, _ := readListing(opts.Dir) // There is none before the first run.
	tasks, strays, err := tasksOf(input, earlier)
	if err != nil {
		return nil, err
	}
	all, taken := listing{Strays: strays}, map[string]bool{}
	for _, task := range tasks {
		all.Tasks = append(all.Tasks, &outcome{Task: task.name, Folder: folderFor(task.name, taken), source: task.Source})
	}
	if opts.Shard != "" {
		// The folder stays unclaimed, since other shards are writing to it.
		own, err := job.Shard(all.Tasks, opts.Shard)
		if err != nil {
			return nil, err
		}
		return own, opts.fitEach(ctx, own, cfg, input.Paths)
	}
	top, err := outdir.Claim(opts.Dir, input.Paths...)
	if err != nil {
		return nil, err
	}
	defer top.Release()
	if err := opts.fitEach(ctx, all.Tasks, cfg, input.Paths); err != nil {
		return nil, err
	}
	// A slip that fails every task, such as a wrong column, must not empty an earlier run's index.
	if !disk.Exists(top.Path(indexFile)) || slices.ContainsFunc(all.Tasks, func(o *outcome) bool { return o.Error == "" }) {
		if err := all.save(top); err != nil {
			return nil, err
		}
	}
	return all.Tasks, os.RemoveAll(top.Path(unfinishedFile))
}

// fitEach fills in the outcomes.
func (o Options) fitEach(ctx context.Context, outcomes []*outcome, cfg scriptmodel.Config, inputs []string) error {
	continued, err := begin(o.Dir, cfg, !o.Resume || o.Shard != "")
	if err != nil {
		return err
	}
	return job.Each(ctx, len(outcomes), cfg.Workers, func(ctx context.Context, i, cores int) error {
		task := outcomes[i]
		fit := job.InFolder{
			Source: task.source, Config: cfg, Dir: filepath.Join(o.Dir, task.Folder), Inputs: inputs,
			Resume: o.Resume || continued, Interval: cmp.Or(o.CheckpointEvery, job.Interval), Write: o.Export.Dir,
		}
		fit.Config.Workers = cores
		result, err := o.run(ctx, fit, continued || o.Shard != "")
		if err == nil {
			err = task.describe(result)
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			task.Error = withoutFolders(err.Error(), o.Dir, inputs)
		}
		return nil
	}, o.Progress)
}

// run fits one task. While a folder's fits are being replaced, one that cannot
// be resumed is of the earlier run, and so the task starts afresh.
func (o Options) run(ctx context.Context, fit job.InFolder, replacing bool) (*scriptmodel.Result, error) {
	if o.Prepare != nil {
		var err error
		if fit.Source, err = o.Prepare(ctx, fit.Source, fit.Config.Workers); err != nil {
			return nil, err
		}
	}
	result, err := fit.Run(ctx)
	if err != nil && ctx.Err() == nil && fit.Resume && replacing {
		fit.Resume = false
		return fit.Run(ctx)
	}
	return result, err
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
