// Train refits the weights of package weights from labelled tasks, and scores them on
// tasks that were left out of the fitting. `make train` runs it.
//
// The tasks' folder has a folder for each suite, with a CSV file for each task:
// see [readTask]. The folds' folder is the encoder trainer's. It gives each task a
// fold, and each fold an encoder that has not seen its tasks. Weights that were fitted
// to an encoder's own training tasks would trust it too much.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
)

type options struct {
	tasks, nouns, folds, out string
	// scoreOnly names the suites that no weight may be fitted to.
	scoreOnly []string
	leaveOut  bool
	// more is a folder of further tasks, for the finder of tasks alone.
	more string
}

func main() {
	var o options
	flag.StringVar(&o.tasks, "tasks", "", "the folder of suites of labelled tasks")
	flag.StringVar(&o.nouns, "nouns", "", "the folder with the participant types of some tasks' nouns")
	flag.StringVar(&o.folds, "folds", "", "the folder with folds.csv, fold-0.bin and fold-1.bin")
	flag.StringVar(&o.out, "out", "scriptmodel/internal/weights/weights.json", "the file to write")
	flag.BoolVar(&o.leaveOut, "leave-out", true, "score each fold with weights fitted to the other")
	flag.StringVar(&o.more, "more", "", "a folder of further tasks, to which only the finder of tasks is fitted")
	scoreOnly := flag.String("score-only", "", "suites, with commas between, that are scored but not fitted to")
	flag.Parse()
	o.scoreOnly = strings.Split(*scoreOnly, ",")
	log.SetFlags(0)
	if err := run(o, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(o options, report io.Writer) error {
	tasks, err := readSuites(o.tasks, o.folds)
	if err := errors.Join(err, readNouns(o.nouns, tasks)); err != nil {
		return err
	}
	without := func(fold int) []*task {
		return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.fold == fold || slices.Contains(o.scoreOnly, t.suite) })
	}
	var scores []score
	for fold := 0; fold < numFolds && o.leaveOut; fold++ {
		values, err := fitAll(without(fold))
		if err != nil {
			return err
		}
		scored, err := scoreAll(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.fold != fold }), values)
		if scores = append(scores, scored...); err != nil {
			return err
		}
	}
	values, err := fitAll(without(-1))
	if err != nil {
		return err
	}
	title := "Each task was left out of the encoder's training and of the weights' fitting."
	if !o.leaveOut {
		if scores, err = scoreAll(tasks, values); err != nil {
			return err
		}
		title = "Each task was left out of the encoder's training, but not of the weights' fitting."
	}
	fmt.Fprintf(report, "%s\n%s", title, summarize(scores))
	if err := trainPiles(o, tasks, values, report); err != nil {
		return err
	}
	data, err := json.MarshalIndent(values, "", "\t")
	if err != nil {
		return err
	}
	return disk.Write(o.out, append(data, '\n'))
}
