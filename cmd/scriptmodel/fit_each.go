package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/tasks"
)

func (f *fitFlags) fitEach(cmd *cobra.Command, input corpus.Input, cfg scriptmodel.Config) error {
	const never = -1
	prepare, err := f.vectors.forTasks()
	if err != nil {
		return err
	}
	bar, finished := newProgressBar(cmd, 1, "tasks"), 0
	rows, err := tasks.Fit(cmd.Context(), input, cfg, tasks.Options{
		Dir: f.out, Resume: f.resume, CheckpointEvery: cmp.Or(f.checkpointEvery, never), Prepare: prepare, Export: f.export,
		Progress: func(done, total int) {
			finished = done
			bar.ChangeMax(total)
			_ = bar.Set(done)
		},
	})
	_ = bar.Clear()
	if err != nil && cmd.Context().Err() != nil {
		return fmt.Errorf("interrupted after %s, and saved in %s: add --resume to go on", note.Count(finished, "task"), f.out)
	}
	if err != nil {
		return err
	}

	warn(cmd, table.Notes(rows, "task")...)
	var out strings.Builder
	w, failed := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0), 0
	fmt.Fprint(w, "task\twrite-ups\tsteps\tevents\tverdict\n")
	for _, row := range rows.Maps() {
		name := table.Printable(fmt.Sprint(row["task"]))
		if row["error"] != "" {
			failed++
			warn(cmd, fmt.Sprintf("%s failed: %s", name, row["error"]))
			fmt.Fprintf(w, "%s\t\t\t\tFailed\n", name)
			continue
		}
		verdict, _, _ := strings.Cut(fmt.Sprint(row["verdict"]), ":")
		fmt.Fprintf(w, "%s\t%v\t%v\t%v\t%s\n", name, row["esds"], row["steps"], row["events"], verdict)
	}
	if failed == rows.Nrow() {
		return errors.New("every task failed")
	}
	_ = w.Flush() // A strings.Builder takes everything.
	return show(cmd, fmt.Sprintf("%s\n%s fitted, %d failed.\nResults are in %s; start with index.html.", &out, note.Count(rows.Nrow()-failed, "task"), failed, f.out))
}
