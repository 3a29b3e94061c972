package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

type labelFlags struct {
	input   inputFlags
	vectors vectorFlags
	out     string
}

func newLabelCommand() *cobra.Command {
	var f labelFlags
	cmd := &cobra.Command{
		Use:   "label MODEL FILE... --out DIR",
		Short: "Label new write-ups with a learned script",
		Long: `Label gives each step of the write-ups in the files an event of the script in
MODEL, which is the file ` + modelFile + ` that fit wrote, or its folder. The
model is not changed.

It writes assignments.csv, as fit does, and likelihood.csv, which tells how well
the script predicts each write-up. A step that is foreign to it has event 0.`,
		Example: `  scriptmodel fit --example coffee --out coffee
  scriptmodel label coffee/model.scriptmodel new-steps.txt --out labelled`,
		RunE: f.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.out, "out", "", "write the results to `DIR`")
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
	if err != nil {
		return err
	}
	if err := f.check(); err != nil {
		return err
	}
	paths[0] = modelPath(paths[0], modelFile)
	model, err := scriptmodel.Load(paths[0])
	if err != nil {
		return err
	}
	if source, err = load(cmd, source); err != nil {
		return err
	}
	if source, err = f.vectors.forLabels(cmd, model, source); err != nil {
		return err
	}
	folder, err := outdir.Claim(f.out, f.vectors.inputs(paths)...)
	if err != nil {
		return err
	}
	defer folder.Release()
	labelled, err := model.Label(source)
	if err != nil {
		return err
	}
	return writeLabels(cmd, folder, outdir.Script(), f.out, scoredLabels{labelled}, csvFile{"assignments.csv", labelled.Assignments()}, csvFile{"likelihood.csv", labelled.Likelihood()})
}

// scoredLabels adds a score to the summary if the new steps have gold events.
type scoredLabels struct{ *scriptmodel.Labelled }

func (l scoredLabels) String() string {
	rows := l.Assignments()
	all := table.Ints(rows, "event")
	var gold []string
	var events []int
	for i, label := range rows.Col("gold").Records() {
		if label != "" {
			// Foreign steps are not each other's paraphrases.
			gold, events = append(gold, label), append(events, cmp.Or(all[i], -1-i))
		}
	}
	if len(gold) == 0 {
		return l.Labelled.String()
	}
	return fmt.Sprintf("%s\nF1 against the gold labels: events %.2f.", l.Labelled, metrics.BCubedLabels(gold, events).F1)
}

// modelPath lets a fit's folder stand for the model file in it.
func modelPath(path, file string) string {
	if disk.IsFolder(path) {
		return filepath.Join(path, file)
	}
	return path
}

// labels are what a script or a role model makes of new text.
type labels interface {
	fmt.Stringer
	Notes() []string
}

type csvFile struct {
	name string
	rows dataframe.DataFrame
}

// writeLabels saves the files together, and points the user to the first.
func writeLabels(cmd *cobra.Command, folder *outdir.Folder, set outdir.Set, out string, labelled labels, files ...csvFile) error {
	if cmd.Context().Err() != nil {
		return errors.New("interrupted; nothing was changed")
	}
	warn(cmd, labelled.Notes()...)
	err := folder.Supersede(set, func(dir string) (err error) {
		for _, file := range files {
			err = errors.Join(err, table.SaveCSV(filepath.Join(dir, file.name), file.rows))
		}
		return err
	})
	if err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("%s\nResults are in %s; start with %s.", labelled, out, files[0].name))
}

func (f *labelFlags) check() error {
	if f.out == "" {
		return errNoOut
	}
	if f.input.files.SeedColumn != "" {
		return errors.New("--seed-column steers a fit, and label leaves the model as it is: give it to fit")
	}
	if disk.Exists(filepath.Join(f.out, modelFile)) {
		return fmt.Errorf("%s holds a fit, whose assignments.csv would be replaced: choose another --out", f.out)
	}
	return nil
}
