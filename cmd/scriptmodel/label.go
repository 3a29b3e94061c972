package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/tasks"
)

type labelFlags struct {
	input      inputFlags
	vectors    vectorFlags
	out, shard string
	// model is the only one, unless there are many tasks.
	model *scriptmodel.Result
}

func newLabelCommand() *cobra.Command {
	var f labelFlags
	cmd := &cobra.Command{
		Use:   "label MODEL FILE... --out DIR",
		Short: "Label new write-ups with a learned script",
		Long: `Label gives each step of the write-ups in the files an event of the script in
MODEL, which is the file ` + modelFile + ` that fit wrote, or its folder. With
the folder of fit --each, every write-up gets its task first. No model is changed.

It writes assignments.csv and write-ups.csv, as fit does, and missing.csv,
unusual.csv and likelihood.csv. A step that is foreign to the script has event 0.

Machines that share DIR can each run one --shard; a run without it merges them.`,
		Example: `  scriptmodel fit --example coffee --out coffee
  scriptmodel label coffee/model.scriptmodel new-steps.txt --out labelled`,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the results to `DIR`")
	cmd.Flags().StringVar(&f.shard, "shard", "", "label and store only part `I/N` of the write-ups, with I from 1 to N")
	f.input.register(cmd)
	f.vectors.register(cmd)
	cobra.CheckErr(cmd.Flags().MarkHidden("seed-column"))
	return cmd
}

func (f *labelFlags) run(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name the model that fit wrote, and then the files to label")
	}
	source, err := f.input.source(paths[1:])
	switch {
	case err != nil:
		return err
	case f.out == "":
		return errNoOut
	case f.input.files.SeedColumn != "":
		return errors.New("--seed-column steers a fit, and label leaves the model as it is: give it to fit")
	case disk.Exists(filepath.Join(f.out, modelFile)) || holdsTasks(f.out):
		return fmt.Errorf("%s holds a fit, whose tables would be replaced: choose another --out", f.out)
	}
	byTask := holdsTasks(paths[0])
	if !byTask {
		paths[0] = modelPath(paths[0], modelFile)
	}
	sorted, err := f.sort(cmd, paths[0], byTask, source)
	if err != nil {
		return err
	}
	var all []batch
	for _, task := range sorted {
		own, err := batches(task, f.out, f.load)
		if err != nil {
			return err
		}
		all = append(all, own...)
	}
	if f.shard == "" {
		return f.runAll(cmd, all, byTask, append(paths, f.vectors.file))
	}
	// The folder stays unclaimed, since other shards are writing to it.
	own, err := job.Shard(all, f.shard)
	if err == nil {
		err = f.label(cmd, own)
	}
	if err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("Shard %s has %d of the input's %s.\nRun the command without --shard to write the tables.", f.shard, len(own), note.Count(len(all), "part")))
}

// holdsTasks reports whether a path is a folder of fit --each, even one that has lost its index to an edit.
func holdsTasks(path string) bool {
	return !disk.Exists(filepath.Join(path, modelFile)) && (disk.Exists(filepath.Join(path, job.TasksFile)) || disk.Exists(filepath.Join(path, "index.html")) && disk.Exists(filepath.Join(path, "tasks.csv")))
}

// sort reads the write-ups, and says which model each is for.
func (f *labelFlags) sort(cmd *cobra.Command, path string, byTask bool, source corpus.Source) ([]tasks.Sorted, error) {
	if input, isFiles := source.(corpus.Input); byTask {
		if !isFiles || f.vectors.file != "" {
			return nil, errors.New("--example and --vectors are for one task: name that task's folder as the model")
		}
		return tasks.Sort(path, input)
	}
	model, err := scriptmodel.Load(path)
	f.model = model
	if err != nil {
		return nil, err
	}
	c, err := load(cmd, source)
	if err == nil && f.vectors.file != "" {
		// A file's rows are those of the whole input. An encoder can go batch by batch.
		if source, err = f.vectors.forLabels(cmd, model, c); err == nil {
			c, err = source.Load()
		}
	}
	return []tasks.Sorted{{Model: path, Corpus: c}}, err
}

func (f *labelFlags) load(path string) (*scriptmodel.Result, error) {
	if f.model != nil {
		return f.model, nil
	}
	return scriptmodel.Load(path)
}

func (f *labelFlags) runAll(cmd *cobra.Command, all []batch, byTask bool, inputs []string) error {
	folder, err := outdir.Claim(f.out, inputs...)
	if err != nil {
		return err
	}
	defer folder.Release()
	if err := f.label(cmd, all); err != nil {
		return err
	}
	sum, err := sumBatches(all)
	if err == nil {
		err = folder.Supersede(outdir.Script(), func(dir string) error { return stackBatches(all, byTask, dir) })
	}
	if err := errors.Join(err, os.RemoveAll(folder.Path(batchesFolder))); err != nil {
		return err
	}
	warn(cmd, sum.Notes...)
	return show(cmd, fmt.Sprintf("%s\nResults are in %s; start with write-ups.csv.", sum, f.out))
}

// label stores the batches that are not yet stored, on all cores.
func (f *labelFlags) label(cmd *cobra.Command, all []batch) error {
	store := filepath.Join(f.out, batchesFolder)
	if err := cmp.Or(os.MkdirAll(f.out, 0o777), os.MkdirAll(store, 0o700)); err != nil {
		return err
	}
	var encoding sync.Mutex // An encoder uses all cores itself.
	prepare := func(model *scriptmodel.Result, source corpus.Source) (corpus.Source, error) {
		if f.vectors.file != "" {
			return source, nil
		}
		encoding.Lock()
		defer encoding.Unlock()
		return f.vectors.forLabels(cmd, model, source)
	}
	bar := newBar(cmd, "parts labelled")
	err := job.Each(cmd.Context(), len(all), 0, func(_ context.Context, i, _ int) error { return all[i].label(prepare) }, bar.draw)
	bar.erase()
	if cmd.Context().Err() != nil {
		return errors.New("interrupted: run the same command to go on")
	}
	if err != nil && f.shard == "" {
		_ = os.Remove(store) // unless it holds finished work
	}
	return err
}

// modelPath lets a fit's folder stand for the model file in it.
func modelPath(path, file string) string {
	if disk.IsFolder(path) {
		return filepath.Join(path, file)
	}
	return path
}

// loadFit reads one task's model, from its file or its folder.
func loadFit(given string) (fit *scriptmodel.Result, path string, err error) {
	if holdsTasks(given) {
		example := filepath.Join(given, "TASK")
		if models, _ := fs.Glob(os.DirFS(given), "*/"+modelFile); len(models) > 0 {
			example = filepath.Join(given, filepath.Dir(models[0]))
		}
		return nil, "", fmt.Errorf("%s holds several tasks: name the folder of one, such as %s", given, example)
	}
	path = modelPath(given, modelFile)
	fit, err = scriptmodel.Load(path)
	return fit, path, err
}
