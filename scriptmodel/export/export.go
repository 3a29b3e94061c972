package export

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/atomicfile"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// Dir writes what `scriptmodel fit` does into dir, which it creates if need be:
//
//	report.html                           see [Report]
//	assignments.csv, participants.csv,
//	inversions.csv, events.csv            the result's tables of those names
//	script.json, script.dot, script.mmd   see [JSON], [DOT] and [Mermaid]
//	steps.xes                             see [XES]
//	model.scriptmodel                     for [scriptmodel.Load]
func Dir(r *scriptmodel.Result, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var group errgroup.Group
	for _, file := range []struct {
		name  string
		write func(*scriptmodel.Result, string) error
	}{
		{"report.html", Report},
		{"model.scriptmodel", (*scriptmodel.Result).Save},
		{"assignments.csv", csvOf((*scriptmodel.Result).Assignments)},
		{"participants.csv", csvOf((*scriptmodel.Result).Participants)},
		{"inversions.csv", csvOf((*scriptmodel.Result).Inversions)},
		{"events.csv", csvOf((*scriptmodel.Result).Events)},
		{"script.json", JSON},
		{"script.dot", DOT},
		{"script.mmd", Mermaid},
		{"steps.xes", XES},
	} {
		group.Go(func() error { return file.write(r, filepath.Join(dir, file.name)) })
	}
	return group.Wait()
}

// CSV writes any dataframe. Unlike gota's writer it keeps every digit, leaves a
// missing value empty, and puts an apostrophe before text that a spreadsheet
// would run as a formula. Package corpus takes that apostrophe off again.
func CSV(df dataframe.DataFrame, path string) error {
	return table.SaveCSV(path, df)
}

func csvOf(tabulate func(*scriptmodel.Result) dataframe.DataFrame) func(*scriptmodel.Result, string) error {
	return func(r *scriptmodel.Result, path string) error { return CSV(tabulate(r), path) }
}

func save(r *scriptmodel.Result, path string, render func(*scriptmodel.Result) ([]byte, error)) error {
	data, err := render(r)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}
