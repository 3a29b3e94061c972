package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
	"github.com/scriptmodel/toolkit/scriptmodel/tasks"
)

// batchesFolder, inside --out, holds the finished batches until all are there.
const batchesFolder = ".scriptmodel-batches"

// A batch is some write-ups of one task. No write-up affects another, so batches
// can be labelled in any order and on any machine.
type batch struct {
	tasks.Sorted
	// model is nil for write-ups that belong to no task.
	model func() (*scriptmodel.Result, error)
	// stem starts the paths of its files, and depends on all that they do.
	stem string
}

// totals are what the summary needs of a batch. Their file is its last.
type totals struct {
	ESDs, Steps, Foreign, Strays int
	Words, Unknown, Likelihood   float64
	// Gold and Events are those of the steps that have a gold label.
	Gold   []string
	Events []int
	Notes  []string
}

// batches cuts a task's write-ups by the size of their text. Each batch takes some
// time in proportion to the model, so a large model has larger ones.
func batches(task tasks.Sorted, out string, load func(path string) (*scriptmodel.Result, error)) (all []batch, err error) {
	const least, most = 256 << 10, 2 << 20
	const perStep = 50 // what a step costs beside its text, in bytes of text
	one, stored := batch{Sorted: task}, []byte{}
	if task.Model != "" {
		if stored, err = os.ReadFile(task.Model); err != nil {
			return nil, err
		}
		one.model = sync.OnceValues(func() (*scriptmodel.Result, error) { return load(task.Model) })
	}
	model, limit := sha256.Sum256(stored), min(max(4*len(stored), least), most)
	for rest := task.Corpus.ESDs; len(rest) > 0; {
		hash, n := sha256.New(), 0
		for size := 0; n < len(rest) && size < limit; n++ {
			for _, step := range rest[n].Steps {
				size += len(step.Text) + perStep
				_ = binary.Write(hash, binary.LittleEndian, step.Vector) // A hash takes everything.
			}
		}
		one.Corpus = task.Corpus.Head(0)
		one.Corpus.ESDs, rest = rest[:n], rest[n:]
		if err := json.NewEncoder(hash).Encode([]any{model, one.Corpus}); err != nil {
			return nil, err
		}
		one.stem = filepath.Join(out, batchesFolder, fmt.Sprintf("%x-", hash.Sum(nil)[:16]))
		all = append(all, one)
	}
	return all, nil
}

// label writes the batch's files, unless they are there. Prepare gives its steps their vectors.
func (b batch) label(prepare func(*scriptmodel.Result, corpus.Source) (corpus.Source, error)) error {
	if disk.Exists(b.stem + "totals") {
		return nil
	}
	if b.model == nil {
		rows := table.New(table.Text("esd"), table.Text("why_odd"))
		for _, esd := range b.Corpus.ESDs {
			rows.Add(esd.ID, "belongs to no task")
		}
		return b.save(totals{Strays: len(b.Corpus.ESDs)}, rows.Frame())
	}
	model, err := b.model()
	if err != nil {
		return err
	}
	source, err := prepare(model, b.Corpus.WithKeptColumns())
	if err != nil {
		return err
	}
	labelled, err := model.Label(source)
	if err != nil {
		return err
	}
	steps, likelihood := labelled.Assignments(), labelled.Likelihood()
	sum := totalsOf(steps, likelihood)
	sum.Notes = labelled.Notes()
	return b.save(sum, labelled.WriteUps(), steps, likelihood, labelled.Missing(), labelled.Unusual())
}

func totalsOf(steps, likelihood dataframe.DataFrame) totals {
	sum := totals{ESDs: likelihood.Nrow(), Steps: steps.Nrow(),
		Words: likelihood.Col("words").Sum(), Unknown: likelihood.Col("unknown").Sum(), Likelihood: likelihood.Col("log_likelihood").Sum()}
	gold := steps.Col("gold").Records()
	for i, e := range table.Ints(steps, "event") {
		if e == 0 {
			sum.Foreign++
		}
		if gold[i] != "" {
			sum.Gold, sum.Events = append(sum.Gold, gold[i]), append(sum.Events, e)
		}
	}
	return sum
}

func labelFiles() []string {
	return []string{"write-ups.csv", "assignments.csv", "likelihood.csv", "missing.csv", "unusual.csv"}
}

// save takes the tables in the order of labelFiles.
func (b batch) save(sum totals, tables ...dataframe.DataFrame) error {
	data, err := json.Marshal(sum)
	for i, rows := range tables {
		err = errors.Join(err, table.SaveCSV(b.stem+labelFiles()[i], rows))
	}
	if err != nil {
		return err
	}
	return disk.Write(b.stem+"totals", data)
}

// stackBatches writes each table of all the batches into dir.
func stackBatches(all []batch, byTask bool, dir string) error {
	for _, name := range labelFiles() {
		var parts []table.Part
		for _, b := range all {
			if b.model != nil || name == "write-ups.csv" {
				parts = append(parts, table.Part{Task: b.Task, Open: func() (io.ReadCloser, error) { return os.Open(b.stem + name) }})
			}
		}
		if len(parts) == 0 {
			continue
		}
		if err := disk.Stream(filepath.Join(dir, name), func(w io.Writer) error { return table.Stack(w, parts, byTask) }); err != nil {
			return err
		}
	}
	return nil
}

// sumBatches adds up their totals. Events and gold labels of different tasks are kept apart.
func sumBatches(all []batch) (sum totals, err error) {
	events := map[string]int{}
	for _, b := range all {
		var one totals
		data, err := os.ReadFile(b.stem + "totals")
		if err := errors.Join(err, json.Unmarshal(data, &one)); err != nil {
			return sum, err
		}
		sum.ESDs, sum.Steps, sum.Foreign, sum.Strays = sum.ESDs+one.ESDs, sum.Steps+one.Steps, sum.Foreign+one.Foreign, sum.Strays+one.Strays
		sum.Words, sum.Unknown, sum.Likelihood = sum.Words+one.Words, sum.Unknown+one.Unknown, sum.Likelihood+one.Likelihood
		for i, e := range one.Events {
			key := fmt.Sprint(e, " ", b.Task)
			if events[key] == 0 || e == 0 { // Foreign steps are not each other's paraphrases.
				events[key] = len(sum.Events) + 1
			}
			sum.Gold, sum.Events = append(sum.Gold, b.Task+"\n"+one.Gold[i]), append(sum.Events, events[key])
		}
		for _, text := range one.Notes {
			if len(all) > 1 && !slices.Contains(b.Corpus.Notes, text) {
				text = fmt.Sprintf("%s, among %s: %s", cmp.Or(b.Task, "in a batch"), note.Count(one.ESDs, "write-up"), text)
			}
			if !slices.Contains(sum.Notes, text) {
				sum.Notes = append(sum.Notes, text)
			}
		}
	}
	return sum, nil
}

func (t totals) String() string {
	summary := fmt.Sprintf("Labelled %s of %s, %d foreign to the script.", note.Count(t.Steps, "step"), note.Count(t.ESDs, "write-up"), t.Foreign)
	if t.Strays > 0 {
		summary += fmt.Sprintf(" Found no task for %s.", note.Count(t.Strays, "more write-up"))
	}
	if t.Words > 0 {
		summary += fmt.Sprintf("\nLog likelihood: %.3f nats a word, over %s, %.0f unknown.", t.Likelihood/t.Words, note.Count(int(t.Words), "word"), t.Unknown)
	}
	if len(t.Gold) > 0 {
		summary += fmt.Sprintf("\nF1 against the gold labels: events %.2f.", metrics.BCubedLabels(t.Gold, t.Events).F1)
	}
	return summary
}
