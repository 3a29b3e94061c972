package baselines

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A reading is a corpus as the model's parser reads it. Steps are numbered from 0
// in corpus order.
type reading struct {
	text  *text.Text
	steps []*text.Step
	// esds lists each ESD's steps, and places tells how far into its ESD a step is, in (0, 1).
	esds   [][]int
	places []float64
}

func read(src corpus.Source) (*reading, error) {
	parsed, err := text.Read(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	indices := make([]int, len(parsed.Steps))
	for i := range indices {
		indices[i] = i
	}
	return &reading{text: parsed, steps: parsed.Steps, esds: text.ByESD(parsed, indices), places: parsed.Places()}, nil
}

// groupBy gathers the steps with equal keys, earliest group first. It leaves
// out steps whose key is empty.
func (t *reading) groupBy(key func(step *text.Step) string) [][]int {
	keys := make([]string, len(t.steps))
	for i, step := range t.steps {
		keys[i] = key(step)
	}
	groups := slices.DeleteFunc(numeric.Groups(keys), func(steps []int) bool { return keys[steps[0]] == "" })
	place := func(steps []int) float64 { return stat.Mean(numeric.Pick(t.places, steps), nil) }
	slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(place(a), place(b)) })
	return groups
}

// grouping makes event k of the k-th group of steps.
func (t *reading) grouping(system string, groups [][]int) scriptmodel.Grouping {
	events := make([]int, len(t.steps))
	for k, group := range groups {
		for _, i := range group {
			events[i] = k + 1
		}
	}
	return scriptmodel.Grouping{System: system, Events: text.ByESD(t.text, events), NoEvent: []int{0}, Before: cmp.Less[int]}
}

// run reads a corpus and wraps what a system makes of it.
func run(src corpus.Source, system func(*reading) (scriptmodel.Grouping, error)) (*scriptmodel.Result, error) {
	t, err := read(src)
	if err != nil {
		return nil, err
	}
	grouping, err := system(t)
	if err != nil {
		return nil, err
	}
	return scriptmodel.NewResult(t.text, grouping)
}
