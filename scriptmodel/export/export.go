package export

import (
	"fmt"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A file is one of those that [Dir] writes.
type file struct {
	name  string
	write func(r *scriptmodel.Result, path string) error
}

func files() []file {
	return []file{
		{"report.html", Report},
		{"model.scriptmodel", (*scriptmodel.Result).Save},
		{"assignments.csv", streamOf((*script.Script).Assignments)},
		{"participants.csv", streamOf((*script.Script).MentionTable)},
		{"inversions.csv", streamOf((*script.Script).InversionTable)},
		{"events.csv", csvOf((*scriptmodel.Result).Events)},
		{"arrows.csv", csvOf((*scriptmodel.Result).Arrows)},
		{"precedence.csv", csvOf((*scriptmodel.Result).Precedence)},
		{"write-ups.csv", streamOf(pile.WriteUps)},
		{"variants.csv", csvOf((*scriptmodel.Result).Variants)},
		{"paths.csv", csvOf((*scriptmodel.Result).Paths)},
		{"review.csv", csvOf(reviewTable)},
		{"review-pairs.csv", csvOf(pairTable)},
		{"edits.csv", csvOf(editTable)},
		{"groups.csv", csvOf(groupTable)},
		{"metrics.csv", csvOf(metrics)},
		{"script.json", JSON},
		{"script.dot", DOT},
		{"script.mmd", Mermaid},
		{"steps.xes", XES},
	}
}

// A file takes memory in proportion to the steps, so only as many are made side
// by side as have this many steps between them.
const stepsAtOnce = 400_000

// Dir writes what `scriptmodel fit` does into dir, which it creates if need be:
// the report, the tables as CSV, the script for other tools, and the model.
//
// They replace an earlier result's files as a set, and keep their modes. A file
// in the way that Dir did not write, or that has been changed since, is moved to
// a folder backup-N inside dir, and named on standard error.
func Dir(r *scriptmodel.Result, dir string) error {
	return outdir.Write(dir, outdir.Script(), func(dir string) error {
		var group errgroup.Group
		group.SetLimit(max(1, stepsAtOnce/len(script.Of(r).Assigned)))
		for _, f := range files() {
			group.Go(func() error { return f.write(r, filepath.Join(dir, f.name)) })
		}
		return group.Wait()
	})
}

// metrics has no columns if there are no gold labels.
func metrics(r *scriptmodel.Result) dataframe.DataFrame {
	if df := r.Metrics(); df.Err != nil || df.Nrow() > 0 {
		return df
	}
	return dataframe.DataFrame{}
}

// CSV writes any dataframe. Unlike gota's writer it keeps every digit, leaves a
// missing value empty, and puts an apostrophe before text that a spreadsheet
// would run as a formula. Package corpus takes that apostrophe off again.
func CSV(df dataframe.DataFrame, path string) error {
	return table.SaveCSV(path, df)
}

// csvOf writes no file for a table without columns, which does not apply to the result.
func csvOf(tabulate func(*scriptmodel.Result) dataframe.DataFrame) func(*scriptmodel.Result, string) error {
	return func(r *scriptmodel.Result, path string) error {
		df := tabulate(r)
		if df.Err == nil && df.Ncol() == 0 {
			return nil
		}
		return CSV(df, path)
	}
}

func streamOf(tabulate func(*script.Script) script.Table) func(*scriptmodel.Result, string) error {
	return func(r *scriptmodel.Result, path string) error { return tabulate(script.Of(r)).SaveCSV(path) }
}

func save(r *scriptmodel.Result, path string, render func(*scriptmodel.Result) ([]byte, error)) error {
	data, err := render(r)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, data)
}
