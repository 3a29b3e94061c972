package aside

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// An example is a clause with the labels of its verbs: 1 for an aside.
type example struct {
	values, labels []float64
}

type task struct {
	suite    string
	examples []example
}

// The weights of a clause by its suite, which make the two kinds of story count
// about alike.
var suiteWeights = map[string]float64{"few-stories": 1, "stories": 0.3, "recipes": 1}

func TestWeights(t *testing.T) {
	tasks := readTasks(t)
	for i, weight := range fitWeights(t, tasks) {
		t.Logf("%q, %.2f", cues[i].name, weight)
		if math.Abs(weight-cues[i].weight) > 0.25 {
			t.Errorf("%s has the weight %.2f, but the labels give %.2f", cues[i].name, cues[i].weight, weight)
		}
	}
	correlations := map[string][]float64{}
	for i, held := range tasks {
		if held.suite == "recipes" {
			continue // their labels name no asides
		}
		weights := fitWeights(t, slices.Delete(slices.Clone(tasks), i, i+1))
		var labels, guesses []float64
		for _, e := range held.examples {
			for _, label := range e.labels {
				labels, guesses = append(labels, label), append(guesses, numeric.Indicator(floats.Dot(weights, e.values) > 0))
			}
		}
		correlations[held.suite] = append(correlations[held.suite], stat.Correlation(labels, guesses, nil))
	}
	for suite, values := range correlations {
		mean := stat.Mean(values, nil)
		t.Logf("%s: Matthews's correlation is %.3f, each of %d tasks held out", suite, mean, len(values))
		if mean < 0.4 {
			t.Errorf("%s: the correlation is %.3f, want 0.4", suite, mean)
		}
	}
}

// fitWeights is logistic regression by Newton's method, with a weak ridge.
func fitWeights(t *testing.T, tasks []task) []float64 {
	t.Helper()
	const ridge, rounds = 0.3, 6
	n := len(cues)
	weights := make([]float64, n)
	for range rounds {
		gradient, hessian := make([]float64, n), mat.NewSymDense(n, nil)
		for i := range n {
			gradient[i] = -ridge * weights[i]
			hessian.SetSym(i, i, ridge)
		}
		for _, task := range tasks {
			for _, e := range task.examples {
				p, w := 1/(1+math.Exp(-floats.Dot(weights, e.values))), suiteWeights[task.suite]
				floats.AddScaled(gradient, w*(floats.Min(e.labels)-p), e.values)
				hessian.SymRankOne(hessian, w*p*(1-p), mat.NewVecDense(n, e.values))
			}
		}
		var step mat.VecDense
		if err := step.SolveVec(hessian, mat.NewVecDense(n, gradient)); err != nil {
			t.Fatal(err)
		}
		floats.Add(weights, step.RawVector().Data)
	}
	return weights
}

func readTasks(t *testing.T) []task {
	t.Helper()
	data := os.Getenv("SCRIPTMODEL_DATA")
	if data == "" || testing.Short() {
		t.Skip("needs the labelled stories under SCRIPTMODEL_DATA, and a few seconds")
	}
	var tasks []task
	for _, suite := range []string{"few-stories", "stories", "recipes"} {
		paths, err := filepath.Glob(filepath.Join(data, "bench", suite, "*.csv"))
		if err != nil || len(paths) == 0 {
			t.Fatalf("%s has no task of %s (%v)", data, suite, err)
		}
		for _, path := range paths {
			tasks = append(tasks, task{suite, readExamples(t, path)})
		}
	}
	return tasks
}

// readExamples reads stories (esd, text) and their verbs (esd, offset, word, gold).
func readExamples(t *testing.T, path string) []example {
	t.Helper()
	stories, verbs := readRows(t, path), readRows(t, strings.TrimSuffix(path, ".csv")+".gold")
	var texts []string
	for _, story := range stories {
		texts = append(texts, story[1])
	}
	pieces, writeUps := read(texts)
	model := New(writeUps)
	var examples []example
	for d, story := range stories {
		own := slices.DeleteFunc(slices.Clone(verbs), func(verb []string) bool { return verb[0] != story[0] })
		done := 0
		for i, s := range model.describe(writeUps[d], true) {
			done += strings.Index(story[1][done:], pieces[d][i]) + len(pieces[d][i])
			var e example
			for end := utf8.RuneCountInString(story[1][:done]); len(own) > 0; own = own[1:] {
				if offset, _ := strconv.Atoi(own[0][1]); offset >= end {
					break
				}
				e.labels = append(e.labels, numeric.Indicator(own[0][3] == "-"))
			}
			for _, cue := range cues {
				e.values = append(e.values, cue.value(&s))
			}
			if len(e.labels) > 0 {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

func readRows(t *testing.T, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

// read cuts and parses paragraphs.
func read(paragraphs []string) (pieces [][]string, writeUps [][]english.Clause) {
	var all []string
	for _, paragraph := range paragraphs {
		all = append(all, english.Sentences(paragraph)...)
	}
	parser := english.NewParser(all)
	for _, paragraph := range paragraphs {
		var sentences [][]string
		for _, sentence := range english.Sentences(paragraph) {
			sentences = append(sentences, parser.Cut(sentence))
		}
		pieces, writeUps = append(pieces, slices.Concat(sentences...)), append(writeUps, parser.ParseProse(sentences))
	}
	return pieces, writeUps
}
