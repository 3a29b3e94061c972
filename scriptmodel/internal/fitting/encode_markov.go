package fitting

import (
	"cmp"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Where nobody sets E, it follows the write-ups' mean length. Types to spare do no
// harm, since fragments are merged.
const (
	markovTypesPerStep = 2.2
	fewestMarkovTypes  = 32
	// A large corpus may also have many rare events.
	stepsPerType, mostTypesBySize = 20, 48
	// Beside free text, so many activities have a type of their own, and the rarer share one.
	mostActivityTypes = 64
)

const (
	// bagPower is below 1 because most words are in both of a step's bags.
	bagPower = 0.55
	// plainPower is that of content words that no parser chose, and so are all the words again.
	plainPower = 0.1
	// A mood is whether a step denies and whether it asks. It keeps opposites apart, and
	// a question from its answer.
	moodPrior, moodPower = 0.1, 0.7
)

func meanLength(f *text.Features) float64 { return float64(len(f.Steps)) / float64(f.NumESDs()) }

func newMarkovModel(f *text.Features, cfg Settings) *gibbs.MarkovModel {
	m := &gibbs.MarkovModel{
		Starts: f.Starts, Bags: bagsOf(f, cfg.Words.Symmetric), Realization: cfg.Realization, Repetition: cfg.Repetition, Unordered: cfg.Unordered, BurnIn: cfg.BurnIn,
		Vectors: func() [gibbs.Spaces][][]float32 { return [...][][]float32{f.Points(), f.GivenPoints()} },
	}
	bySize := min(max(len(f.Steps)/stepsPerType, fewestMarkovTypes), mostTypesBySize)
	types := cmp.Or(cfg.EventTypes, min(max(bySize, int(markovTypesPerStep*meanLength(f)), len(f.Examples.Values)), gibbs.MaxEventTypes))
	if f.Text().Roles && cfg.EventTypes == 0 { // No type can serve two speakers.
		types += types / 2
	}
	m.Classes, m.Ranges = dealTypes(f, types)
	m.EventTypes = m.Ranges[len(m.Ranges)-1].End
	return m
}

// dealTypes shares so many types among the speakers, by their steps, and adds one for
// each activity. It returns the index of each step's range.
func dealTypes(f *text.Features, types int) (classes []int, ranges []gibbs.Range) {
	steps, rangeOf := make([]int, len(f.Classes.Values)), make([]int, len(f.Classes.Values))
	var speakers, activities []int
	spoken := 0
	for _, step := range f.Steps {
		if steps[step.Class]++; !step.Activity {
			spoken++
		}
	}
	for class, is := range f.Classes.Values {
		if is.Activity == "" {
			speakers = append(speakers, class)
		} else {
			activities = append(activities, class)
		}
	}
	slices.SortStableFunc(activities, func(a, b int) int { return steps[b] - steps[a] })
	end := 0
	deal := func(n int) { ranges, end = append(ranges, gibbs.Range{First: end, End: end + n}), end+n }
	// Rounding up gives each speaker but the first up to one more.
	types = min(types, gibbs.MaxEventTypes-min(len(activities), mostActivityTypes)-(len(speakers)-1))
	for _, class := range speakers {
		rangeOf[class] = len(ranges)
		deal(int(math.Ceil(float64(types*steps[class]) / float64(spoken))))
	}
	for rank, class := range activities {
		if rank < mostActivityTypes {
			deal(1)
		}
		rangeOf[class] = len(ranges) - 1
	}
	for _, step := range f.Steps {
		classes = append(classes, rangeOf[step.Class])
	}
	return classes, ranges
}

// bagsOf returns the steps' stems, their content words, their moods, and the names of examples.
func bagsOf(f *text.Features, gamma float64) []*gibbs.Bag {
	var stems, content, moods, names [][]int
	var mood numeric.Numbering[[2]bool]
	for i, step := range f.Steps {
		stems, content, names = append(stems, step.Stems), append(content, step.Content), append(names, nil)
		if moods = append(moods, []int{mood.Add([2]bool{step.Negative, step.Question})}); step.Example != text.Unknown {
			names[i] = []int{step.Example}
		}
	}
	plain := f.Text().PlainShare()
	bags := []*gibbs.Bag{
		gibbs.NewBag(stems, gamma, bagPower), gibbs.NewBag(content, gamma, (1-plain)*bagPower+plain*plainPower), gibbs.NewBag(moods, moodPrior, moodPower),
	}
	if len(f.Examples.Values) > 0 {
		bags = append(bags, gibbs.NewNames(names))
	}
	return bags
}
