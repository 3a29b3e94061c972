package pile_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mixed shuffles tasks together in uneven shares, and gives each write-up its task's number as its id.
func mixed(tasks ...[]corpus.ESD) (all []corpus.ESD) {
	for k, esds := range tasks {
		for _, esd := range esds[:min(len(esds), max(10, len(esds)/(1+k%3)))] {
			esd.ID = fmt.Sprint(k)
			all = append(all, esd)
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
	return all
}

func tasksF1(esds []corpus.ESD, s *pile.Sorter) float64 {
	var gold []string
	var found []int
	for d, esd := range esds {
		task := s.Sort(esd)
		if task == pile.None {
			task = -1 - d
		}
		gold, found = append(gold, esd.ID), append(found, task)
	}
	return metrics.BCubedLabels(gold, found).F1
}

func example(e datasets.Example) []corpus.ESD { return must(e.Load()).ESDs }

func TestTasksAreFoundAndNamed(t *testing.T) {
	esds := mixed(example(datasets.Coffee), example(datasets.Shower), example(datasets.Microwave), example(datasets.Vending))
	for _, most := range []int{len(esds), len(esds) - 10} {
		s := pile.FindTasks(weights.Shipped(), esds, false, most)
		if f1, names := tasksF1(esds, s), s.Names(); f1 < 0.95 || len(names) != 4 || !strings.Contains(strings.Join(names, " "), "coffee") {
			t.Errorf("a sample of %d gives %q, with an F1 of %.2f", most, names, f1)
		}
	}
}

func TestOneTaskStaysOne(t *testing.T) {
	for _, e := range datasets.Examples() {
		c := must(e.Load())
		copied := &corpus.Corpus{ESDs: slices.Concat(c.ESDs, slices.Repeat(c.ESDs[:1], 40))}
		for _, c := range []*corpus.Corpus{c, c.Head(12), c.Head(1), copied} {
			if names := pile.Survey(c, false); len(names) > 0 {
				t.Errorf("%d write-ups of %s fall into %q", len(c.ESDs), e, names)
			}
		}
	}
}

func TestAStrayHasNoTask(t *testing.T) {
	strays := must(corpus.FromSlices([][]string{
		{"saddle the horse", "tighten the girth", "ride to the river", "drink some water"}, {"n/a"}, {"qwerty asdf"},
		{"tune the violin", "rosin the bow", "play a scale", "put it in its case"},
		{"sand the boat", "varnish the hull", "put it in the water"}, {"shear the sheep", "spin the wool", "knit a case"},
		{"sketch the river", "mix the colours", "varnish the canvas"},
	})).ESDs
	for _, esds := range [][]corpus.ESD{example(datasets.Coffee), mixed(example(datasets.Coffee), example(datasets.Shower))} {
		s := pile.FindTasks(weights.Shipped(), slices.Concat(esds, strays), false, 1000)
		for _, stray := range strays {
			if task := s.Sort(stray); task != pile.None {
				t.Errorf("%q is of the task %q", stray.Steps[0].Text, s.Names()[task])
			}
		}
	}
}

func TestBranchesOfALogAreNoTasks(t *testing.T) {
	cases := func(traces ...string) *corpus.Corpus {
		var all [][]string
		for _, trace := range slices.Repeat(traces, 30) {
			all = append(all, strings.Fields(trace))
		}
		return must(corpus.FromSlices(all))
	}
	if names := pile.Survey(cases("apply check offer sign pay", "apply refuse appeal dismiss"), true); len(names) > 0 {
		t.Errorf("one process falls into %q", names)
	}
	if names := pile.Survey(cases("apply check offer", "apply refuse", "admit treat discharge"), true); !slices.Equal(names, []string{"apply", "admit"}) {
		t.Errorf("two processes fall into %q", names)
	}
}

// The weights were fitted to these tasks, but for those of calls. `make train` scores on tasks left out.
func TestRealTasksStayWhole(t *testing.T) {
	for _, path := range must(filepath.Glob(filepath.Join(testkit.DataDir(t), "bench", "*", "*.csv"))) {
		if names := pile.Survey(must(corpus.Files(path).Load()), false); len(names) > 0 {
			t.Errorf("%s falls into %q", path, names)
		}
	}
}

func TestRealPiles(t *testing.T) {
	for _, suite := range []string{"desks", "few-stories", "lists", "stories"} {
		var tasks [][]corpus.ESD
		for _, path := range must(filepath.Glob(filepath.Join(testkit.DataDir(t), "bench", suite, "*.csv"))) {
			tasks = append(tasks, must(corpus.Files(path).Load()).ESDs)
		}
		esds := mixed(tasks...)
		if f1 := tasksF1(esds, pile.FindTasks(weights.Shipped(), esds, false, len(esds))); f1 < 0.93 {
			t.Errorf("%s: the F1 is %.3f", suite, f1)
		}
	}
}

func TestBranchesOfAFlowchartAreNoTasks(t *testing.T) {
	branches := [][]string{
		{"is the radiator cap of the engine hissing", "is the engine hose dripping", "tighten the engine clamp", "replace the gasket"},
		{"does the fan of the engine spin", "is the engine thermostat stuck", "test the engine sensor", "order a fuse"},
	}
	var esds [][]string
	rng := rand.New(rand.NewPCG(1, 2))
	for d := range 60 {
		steps := slices.Concat([]string{"is the engine steaming"}, branches[d%2], []string{"goodbye"})
		for i := range steps {
			steps[i] += " " + strings.Fields("please now today sir madam okay maybe perhaps really kindly")[rng.IntN(10)]
		}
		esds = append(esds, steps)
	}
	if names := pile.Survey(must(corpus.FromSlices(esds)), false); len(names) > 0 {
		t.Errorf("an overheated engine falls into %q", names)
	}
}

func TestVariantsAreNoTasks(t *testing.T) {
	var esds [][]string
	rng := rand.New(rand.NewPCG(1, 2))
	for d := range 80 {
		own := [][]string{{"find the number", "call the pizzeria", "tell the clerk"}, {"open the website", "fill the basket", "click confirm"}}[d%2]
		steps := slices.Concat([]string{"choose a pizza"}, own, []string{"give your address", "wait an hour", "answer the door", "tip the driver", "eat"})
		esds = append(esds, slices.DeleteFunc(steps, func(string) bool { return rng.IntN(7) == 0 }))
	}
	if names := pile.Survey(must(corpus.FromSlices(esds)), false); len(names) > 0 {
		t.Errorf("ordering a pizza falls into %q", names)
	}
}
