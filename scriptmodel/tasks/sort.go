package tasks

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// sampled is the number of write-ups in which tasks are looked for. It shows those of one in two hundred.
const sampled = 2000

// A task is a name and the source of its write-ups.
type task struct {
	name string
	corpus.Source
}

// tasksOf returns the tasks that the input names, or else those that its write-ups
// fall into, with the CSV of any strays. A task that is found again keeps its earlier name.
func tasksOf(input corpus.Input, earlier listing) (tasks []task, strays string, err error) {
	named, err := input.Tasks()
	for _, t := range named {
		tasks = append(tasks, task{t.Name, t})
	}
	if len(named) != 1 || named[0].Named {
		return tasks, "", err
	}
	c, err := named[0].Load()
	if err != nil {
		return tasks, "", nil //nolint:nilerr // The task fails in its turn.
	}
	sorter := pile.FindTasks(weights.Shipped(), c.ESDs, text.IsLog(c), sampled)
	names := sorter.Names()
	// A task's edits are in the folder of its name.
	for _, o := range slices.Backward(earlier.Tasks) {
		if k := sorter.Sort(corpus.ESD{Steps: []corpus.Step{{Text: o.Task}}}); k != pile.None && !slices.Contains(names, o.Task) {
			names[k] = o.Task
		}
	}
	if len(names) == 1 {
		names[0] = named[0].Name
	}
	parts, rest := divide(c, sorter, len(names))
	tasks = nil
	for k, part := range parts {
		if len(part.ESDs) == 0 {
			continue
		}
		if len(names) > 1 {
			part.Name = names[k]
		}
		if len(rest.ESDs) > 0 {
			part.Notes = append(slices.Clip(part.Notes), strayNote(rest))
		}
		tasks = append(tasks, task{names[k], part})
	}
	if len(tasks) == 0 {
		return []task{{named[0].Name, c}}, "", nil
	}
	return tasks, strayRows(rest), nil
}

// divide deals the write-ups among so many tasks, and returns also those that belong to none.
func divide(c *corpus.Corpus, sorter *pile.Sorter, tasks int) (parts []*corpus.Corpus, strays *corpus.Corpus) {
	for range tasks + 1 {
		parts = append(parts, c.Head(0))
	}
	for _, esd := range c.ESDs {
		part := parts[1+sorter.Sort(esd)]
		part.ESDs = append(part.ESDs, esd)
	}
	return parts[1:], parts[0]
}

func strayNote(strays *corpus.Corpus) string {
	return note.New("found no task for "+note.Count(len(strays.ESDs), "write-up")+", listed in write-ups.csv", fmt.Sprintf("first: %q", strays.ESDs[0].ID))
}

// Sorted is some new write-ups of one task.
type Sorted struct {
	// Task is its name and Model the path of its model. Both are empty for the write-ups that belong to none.
	Task, Model string
	Corpus      *corpus.Corpus
}

func strayRows(strays *corpus.Corpus) string {
	if len(strays.ESDs) == 0 {
		return ""
	}
	var rows strings.Builder
	_ = script.ESDTable(strays, table.Texts("why_odd", func(int) string { return "belongs to no task" })).ForFile().WriteCSV(&rows) // A Builder takes everything.
	return rows.String()
}

// Sort gives new write-ups the tasks that [Fit] left in dir. Those that the input puts
// under a task's name keep it, and each of the others goes by its own words.
func Sort(dir string, input corpus.Input) (sorted []Sorted, err error) {
	l, err := readListing(dir)
	if err != nil {
		return nil, err
	}
	l.Tasks = slices.DeleteFunc(l.Tasks, func(o *outcome) bool { return o.Error != "" })
	given, err := input.Tasks()
	if err != nil {
		return nil, err
	}
	var sorter *pile.Sorter
	for _, t := range given {
		c, err := t.Load()
		if err != nil {
			return nil, err
		}
		if k := slices.IndexFunc(l.Tasks, func(o *outcome) bool { return strings.EqualFold(o.Task, t.Name) }); k >= 0 && (t.Named || len(given) > 1) {
			sorted = append(sorted, Sorted{l.Tasks[k].Task, l.model(dir, k), c})
			continue
		}
		if sorter == nil {
			if sorter, err = l.sorter(dir); err != nil {
				return nil, err
			}
		}
		parts, strays := divide(c, sorter, len(l.Tasks))
		for k, part := range parts {
			sorted = append(sorted, Sorted{l.Tasks[k].Task, l.model(dir, k), part})
		}
		sorted = append(sorted, Sorted{Corpus: strays})
	}
	return slices.DeleteFunc(sorted, func(s Sorted) bool { return len(s.Corpus.ESDs) == 0 }), nil
}

func (l listing) model(dir string, task int) string {
	return filepath.Join(dir, l.Tasks[task].Folder, job.ModelFile)
}

func (l listing) sorter(dir string) (*pile.Sorter, error) {
	var known [][]corpus.ESD
	logs := true
	for k := range l.Tasks {
		result, err := scriptmodel.Load(l.model(dir, k))
		if err != nil {
			return nil, err
		}
		t := fitting.ScriptOf(result).Text
		known, logs = append(known, t.Corpus.ESDs), logs && t.Log
	}
	return pile.NewSorter(weights.Shipped(), known, logs), nil
}
