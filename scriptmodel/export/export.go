package export

import (
	"path/filepath"
	"runtime"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// A file is one of those that [Dir] writes.
type file struct {
	name  string
	write func(r *scriptmodel.Result, path string) error
}

// Options say how [Options.Dir] writes a result. The zero value is what [Dir] does.
type Options struct {
	// Detail is that of the pictures of the script, as in plots.ScriptAt.
	Detail int
	// All asks for the bulky files of a large result too: see [Options.Omitted].
	All bool
}

// bulkyRows is the number of steps, or of pairs of events, past which the files
// that have a row for each are written only on request.
const bulkyRows = 100_000

func (o Options) spares(rows int) bool { return !o.All && rows > bulkyRows }

// Omitted names the files that [Options.Dir] does not write for this result: past 100,000
// steps participants.csv, inversions.csv and steps.xes, and past 316 events precedence.csv.
func (o Options) Omitted(r *scriptmodel.Result) (names []string) {
	s := fitting.ScriptOf(r)
	if o.spares(len(s.Assigned)) {
		names = []string{"participants.csv", "inversions.csv", "steps.xes"}
	}
	if o.spares(len(s.Events) * len(s.Events)) {
		names = append(names, "precedence.csv")
	}
	return names
}

// Validate reports an option that is out of range.
func (o Options) Validate() error { return script.CheckDetail(o.Detail) }

// files lists the slowest first.
func (o Options) files() []file {
	return []file{
		{"review.csv", streamOf(reviewTable)},
		{"model.scriptmodel", (*scriptmodel.Result).Save},
		{"report.html", o.report},
		{"assignments.csv", streamOf((*script.Script).Assignments)},
		{"participants.csv", streamOf((*script.Script).MentionTable)},
		{"inversions.csv", streamOf((*script.Script).InversionTable)},
		{"events.csv", csvOf((*scriptmodel.Result).Events)},
		{"arrows.csv", csvOf((*scriptmodel.Result).Arrows)},
		{"precedence.csv", csvOf((*scriptmodel.Result).Precedence)},
		{"write-ups.csv", streamOf(pile.WriteUps)},
		{"variants.csv", csvOf((*scriptmodel.Result).Variants)},
		{"paths.csv", csvOf((*scriptmodel.Result).Paths)},
		{"review-pairs.csv", csvOf(pairTable)},
		{"edits.csv", csvOf(editTable)},
		{"groups.csv", csvOf(groupTable)},
		{"metrics.csv", csvOf(metrics)},
		{"script.json", o.json},
		{"script.svg", func(r *scriptmodel.Result, path string) error { return plots.ScriptAt(r, o.Detail).Save(path) }},
		{"script.dot", o.dot},
		{"script.mmd", o.mermaid},
		{"steps.xes", XES},
	}
}

// A file takes memory in proportion to the steps, so only as many are made side
// by side as have this many steps between them.
const stepsAtOnce = 2_000_000

// Dir writes what `scriptmodel fit` does into dir, which it creates if need be:
// the report, the tables as CSV, the script for other tools, and the model.
//
// They replace an earlier result's files as a set, and keep their modes. A file
// in the way that Dir did not write, or that has been changed since, is moved to
// a folder backup-N inside dir, and named on standard error.
func Dir(r *scriptmodel.Result, dir string) error { return Options{}.Dir(r, dir) }

// Dir is like the function [Dir], with these options.
func (o Options) Dir(r *scriptmodel.Result, dir string) error {
	if err := o.Validate(); err != nil {
		return err
	}
	return outdir.Write(dir, outdir.Script(), func(dir string) error {
		var group errgroup.Group
		group.SetLimit(min(max(1, stepsAtOnce/len(fitting.ScriptOf(r).Assigned)), runtime.GOMAXPROCS(0)+1))
		for _, f := range o.files() {
			if !slices.Contains(o.Omitted(r), f.name) {
				group.Go(func() error { return f.write(r, filepath.Join(dir, f.name)) })
			}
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
	return func(r *scriptmodel.Result, path string) error { return tabulate(fitting.ScriptOf(r)).SaveCSV(path) }
}
