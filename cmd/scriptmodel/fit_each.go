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
	bar, finished := newBar(cmd, "tasks"), 0
	rows, err := tasks.Fit(cmd.Context(), input, cfg, tasks.Options{
		Dir: f.out, Resume: f.resume, Shard: f.shard, CheckpointEvery: cmp.Or(f.checkpointEvery, never), Prepare: prepare, Export: f.export,
		Progress: func(done, total int) {
			finished = done
			bar.draw(done, total)
		},
	})
	bar.erase()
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
	if failed > 0 && failed == rows.Nrow() {
		return errors.New("every task failed")
	}
	_ = w.Flush() // A strings.Builder takes everything.
	next := fmt.Sprintf("Results are in %s; start with index.html.", f.out)
	if f.shard != "" {
		next = "Run the command without --shard to write the index."
	}
	return show(cmd, fmt.Sprintf("%s\n%s fitted, %d failed.\n%s", &out, note.Count(rows.Nrow()-failed, "task"), failed, next))
}

// reindex follows any command that has written to the folder of one of many tasks.
func reindex(cmd *cobra.Command, _ []string) {
	if out := cmd.Flag("out"); out != nil && out.Changed {
		if err := tasks.Reindex(out.Value.String()); err != nil {
			warn(cmd, "the index of the tasks was not written again: "+err.Error())
		}
	}
}
