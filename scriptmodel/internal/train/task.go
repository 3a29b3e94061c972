package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/meaning"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

const numFolds = 2

// A task is a corpus with its gold labels, which are kept apart from it.
type task struct {
	suite, name string
	fold        int
	corpus      *corpus.Corpus // with its prose cut
	// gold lists the labels of each step: its own, or those of its verbs.
	gold [][]string
	// nouns has the participant types of some nouns, or is nil.
	nouns map[string]string
	// encoder has not seen the task. With wordsOnly it is not used.
	encoder   *meaning.Encoder
	wordsOnly bool

	set   weights.Set
	text  *text.Text
	draws [][]uint8
	// These are what the draws lead to under the present weights, or nil.
	clusters, events []int
	confidence       []float64

	// The stranger lends it foreign steps. Its own steps from newSteps[0] to before
	// newSteps[1] were last labelled as new ones.
	stranger *task
	newSteps [2]int
}

// noEvent is the label of a verb that tells no event of the script.
const noEvent = "-"

// everyWordsOnly is the share of tasks, one in so many, that come a second time
// without meanings, so that the weights serve such fits too.
const everyWordsOnly = 3

// readSuites reads every task. Without a folder of folds they get the shipped encoder.
func readSuites(dir, foldsDir string) (tasks []*task, err error) {
	folds, encoders, err := readFolds(foldsDir)
	if err != nil {
		return nil, err
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*.csv")) // The pattern is well formed.
	if len(paths) == 0 {
		return nil, fmt.Errorf("%q has no folder with a CSV file in it", dir)
	}
	if foldsDir != "" { // The encoder's trainer leaves its model-written tasks there.
		written, _ := filepath.Glob(filepath.Join(foldsDir, "*", "*.csv"))
		paths = append(paths, written...)
	}
	for n, path := range paths {
		t, err := readTask(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		fold, listed := folds[t.suite+"/"+t.name]
		if t.fold = fold; !listed { // No encoder has seen it.
			t.fold = n % numFolds
		}
		t.encoder = encoders[t.fold]
		if tasks = append(tasks, t); n%everyWordsOnly == 0 {
			plain := *t
			plain.wordsOnly = true
			tasks = append(tasks, &plain)
		}
	}
	return tasks, nil
}

func readFolds(dir string) (folds map[string]int, encoders [numFolds]*meaning.Encoder, err error) {
	if dir == "" {
		return nil, encoders, nil
	}
	for fold := range encoders {
		if encoders[fold], err = meaning.Open(filepath.Join(dir, fmt.Sprintf("fold-%d.bin", fold))); err != nil {
			return nil, encoders, err
		}
	}
	rows, err := readRows(filepath.Join(dir, "folds.csv"))
	folds = map[string]int{}
	for _, row := range rows {
		if fold, err := strconv.Atoi(row["fold"]); err == nil && 0 <= fold && fold < numFolds {
			folds[row["suite"]+"/"+row["task"]] = fold
		}
	}
	return folds, encoders, err
}

// readTask reads a row for each step, with the columns esd, text, gold and perhaps
// speaker. Prose has a row for each write-up instead, and a file NAME.gold beside it
// with a row for each verb: esd, its offset in characters, and gold.
func readTask(path string) (*task, error) {
	stem := strings.TrimSuffix(path, ".csv")
	t := &task{suite: filepath.Base(filepath.Dir(path)), name: filepath.Base(stem), corpus: &corpus.Corpus{Steps: corpus.StepsText}}
	rows, err := readRows(path)
	if err != nil {
		return nil, err
	}
	prose, c := disk.Exists(stem+".gold"), t.corpus
	for _, row := range rows {
		if len(c.ESDs) == 0 || c.ESDs[len(c.ESDs)-1].ID != row["esd"] {
			c.ESDs = append(c.ESDs, corpus.ESD{ID: row["esd"], Paragraph: prose})
		}
		esd := &c.ESDs[len(c.ESDs)-1]
		esd.Steps, t.gold = append(esd.Steps, corpus.Step{Text: row["text"], Speaker: row["speaker"]}), append(t.gold, nil)
		if label := cmp.Or(row["gold"], row["event"]); label != "" {
			t.gold[len(t.gold)-1] = []string{label}
		}
	}
	if t.corpus, err = text.Cut(c); err != nil || !prose {
		return t, err
	}
	verbs, err := readRows(stem + ".gold")
	t.gold = labelPieces(c, t.corpus, verbs)
	return t, err
}

// labelPieces gives each piece of prose the labels of the verbs in it.
func labelPieces(whole, cut *corpus.Corpus, verbs []map[string]string) (gold [][]string) {
	byESD := map[string][]map[string]string{}
	for _, verb := range verbs {
		byESD[verb["esd"]] = append(byESD[verb["esd"]], verb)
	}
	for d, esd := range cut.ESDs {
		story, done := whole.ESDs[d].Steps[0].Text, 0
		for _, piece := range esd.Steps {
			first := utf8.RuneCountInString(story[:done])
			done += max(strings.Index(story[done:], piece.Text), 0) + len(piece.Text)
			end := utf8.RuneCountInString(story[:done])
			var labels []string
			for _, verb := range byESD[esd.ID] {
				if offset, _ := strconv.Atoi(verb["offset"]); first <= offset && offset < end && verb["gold"] != "" {
					labels = append(labels, verb["gold"])
				}
			}
			gold = append(gold, labels)
		}
	}
	return gold
}

func readRows(path string) (rows []map[string]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(file)
	if filepath.Ext(path) == ".tsv" {
		reader.Comma = '\t'
	}
	records, err := reader.ReadAll()
	if err := errors.Join(err, file.Close()); err != nil || len(records) == 0 {
		return nil, err
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (t *task) isProse() bool { return t.corpus.ESDs[0].Steps[0].Sentence > 0 }

func (t *task) read(c *corpus.Corpus) (*text.Text, error) {
	read, err := text.Learned{Weights: &t.set, Encoder: t.encoder}.Read(c, text.ContentWords)
	if err != nil {
		return nil, fmt.Errorf("%s/%s: %w", t.suite, t.name, err)
	}
	return read.With(false, !t.wordsOnly), nil
}

// prepare reads the task with the weights, and runs the default's chains once. They
// read no weight, but the reading of prose does.
func (t *task) prepare(values map[string]map[string]float64) (err error) {
	if t.set.Values = values; t.text == nil || t.isProse() {
		t.text, err = t.read(t.corpus)
	}
	if err == nil && t.draws == nil {
		cfg := scriptmodel.Default()
		cfg.Meaning, cfg.Workers = !t.wordsOnly, 1
		r, err := scriptmodel.Fit(context.Background(), t.text, cfg)
		if err != nil {
			return err
		}
		t.draws = fitting.Of(r).Draws()
	}
	return err
}
