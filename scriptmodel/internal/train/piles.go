package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A mixture is the write-ups of some tasks of a suite, and the number of each one's task.
type mixture struct {
	suite string
	tasks int
	esds  []corpus.ESD
	gold  []int
}

// mix takes all of the first task, half of the second and a third of the third, and so
// on again, but no fewer than the ten write-ups that the manual asks for.
func mix(tasks ...*task) mixture {
	m := mixture{suite: tasks[0].suite, tasks: len(tasks)}
	for k, t := range tasks {
		own := t.corpus.Head(max(10, len(t.corpus.ESDs)/(1+k%3))).ESDs
		m.esds, m.gold = append(m.esds, own...), append(m.gold, slices.Repeat([]int{k}, len(own))...)
	}
	return m
}

// scenario is a task's name without the number that tells several lots of one scenario apart.
func (t *task) scenario() string { return strings.TrimRight(t.name, "-0123456789") }

// mixtures returns each task alone, whole and in small lots; each two scenarios of a suite; and all of them.
func mixtures(tasks []*task) (all []mixture) {
	const mostInLots = 50
	scenarios := map[string][]*task{}
	for _, t := range tasks {
		all = append(all, mix(t))
		for _, size := range []int{12, 24} {
			for first := 0; first+size < min(len(t.corpus.ESDs), mostInLots); first += size {
				all = append(all, mixture{t.suite, 1, t.corpus.ESDs[first : first+size], make([]int, size)})
			}
		}
		others := scenarios[t.suite]
		if !slices.ContainsFunc(others, func(other *task) bool { return other.scenario() == t.scenario() }) {
			for _, other := range others {
				all = append(all, mix(other, t))
			}
			scenarios[t.suite] = append(others, t)
		}
	}
	for _, suite := range slices.Sorted(maps.Keys(scenarios)) {
		if len(scenarios[suite]) > 2 {
			all = append(all, mix(scenarios[suite]...))
		}
	}
	return all
}

// rareOdds are the prior odds that an input is a pile, and that a write-up is a stray. They are the
// usual 5% level: it takes clear evidence to divide a task or to turn a write-up away.
const rareOdds = 0.05

// trainPiles adds the weights of package pile to values, and reports on each fold with
// weights fitted to the other. The further tasks need no labels but their names.
func trainPiles(o options, tasks []*task, values map[string]map[string]float64, report io.Writer) error {
	tasks = slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.wordsOnly }) // These only repeat others.
	if o.more != "" {
		paths, _ := filepath.Glob(filepath.Join(o.more, "*.csv")) // The pattern is well formed.
		for n, path := range paths {
			t, err := readTask(path)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			t.fold, tasks = n%numFolds, append(tasks, t)
		}
	}
	fitWithout := func(fold int, values map[string]map[string]float64) error {
		own := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.fold == fold || slices.Contains(o.scoreOnly, t.suite) })
		return errors.Join(fitSameTask(mixtures(own), values), fitStrays(own, values))
	}
	scores := pileScores{}
	for fold := range numFolds {
		ofOthers := map[string]map[string]float64{}
		if err := fitWithout(fold, ofOthers); err != nil {
			return err
		}
		scores.add(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.fold != fold }), ofOthers)
	}
	fmt.Fprintf(report, "The finder of tasks, on those left out of its fitting:\n%s", scores)
	return fitWithout(-1, values)
}

// fitSameTask gives each suite the same weight.
func fitSameTask(all []mixture, values map[string]map[string]float64) error {
	type kind struct {
		suite string
		tasks int
	}
	count := map[kind]float64{}
	for _, m := range all {
		count[kind{m.suite, m.tasks}]++
	}
	choices, names := make([][]choice, len(all)), make([][]string, len(all))
	numeric.InParallel(0, len(all), func(i int) {
		weight := 1 / count[kind{all[i].suite, all[i].tasks}]
		if all[i].tasks > 1 {
			weight *= rareOdds
		}
		choices[i], names[i] = all[i].mergers(weight)
	})
	return fitInto(values, pile.SameTask, fitChoices, slices.Concat(choices...), names)
}

// mergers has the finder go on joining groups until one is left, and asks of each
// merger whether it was right: whether both groups were mostly of the same task.
func (m mixture) mergers(weight float64) (choices []choice, features []string) {
	set, asked := weights.Set{Values: map[string]map[string]float64{pile.SameTask: {"intercept": 1}}}, map[string]weights.Example{}
	var last []int
	set.Observe = func(e weights.Example) {
		if e.Regression == pile.SameTask {
			last = slices.Concat(e.WriteUps[:]...)
			asked[keyOf(last)] = e
		}
	}
	pile.FindTasks(&set, m.esds, false, len(m.esds))
	// The last pair was joined, and so were those that its two groups came from.
	for joined := [][]int{last}; len(joined) > 0; joined = joined[1:] {
		if e, ok := asked[keyOf(joined[0])]; ok {
			choices, features = append(choices, yesOrNo(e.Values, m.commonestTask(e.WriteUps[0]) == m.commonestTask(e.WriteUps[1]), weight)), e.Features
			joined = append(joined, e.WriteUps[:]...)
		}
	}
	return choices, features
}

func keyOf(members []int) string {
	return string(numeric.AppendKey(nil, slices.Sorted(slices.Values(members))))
}

func (m mixture) commonestTask(members []int) int {
	counts := make([]int, m.tasks)
	for _, d := range members {
		counts[m.gold[d]]++
	}
	return slices.Index(counts, slices.Max(counts))
}

// fitStrays learns each task from half of its write-ups, and sorts the other half and one
// write-up of every other task of its suite. A few write-ups of any other tasks make a loose group.
func fitStrays(tasks []*task, values map[string]map[string]float64) error {
	const few = 5
	choices, names, seen := map[string][]choice{}, map[string][]string{}, map[string]weights.Example{}
	set := &weights.Set{Observe: func(e weights.Example) { seen[e.Regression] = e }}
	ask := func(regression string, known, sorted []corpus.ESD, yes bool, weight float64) {
		sorter := pile.NewSorter(set, [][]corpus.ESD{known}, false)
		for _, esd := range sorted {
			sorter.Sort(esd)
			choices[regression] = append(choices[regression], yesOrNo(seen[regression].Values, yes, weight/float64(len(sorted))))
			names[regression] = seen[regression].Features
		}
	}
	for i, t := range tasks {
		var others, ofSuite []corpus.ESD
		for _, other := range slices.Concat(tasks[i+1:], tasks[:i]) {
			if other.scenario() != t.scenario() {
				others = append(others, other.corpus.ESDs[i%len(other.corpus.ESDs)])
				if other.suite == t.suite {
					ofSuite = append(ofSuite, others[len(others)-1])
				}
			}
		}
		own, half := t.corpus.ESDs, (len(t.corpus.ESDs)+1)/2
		ask(pile.Stray, own[:half], own[half:], false, 1)
		ask(pile.Stray, own[:half], ofSuite, true, rareOdds)
		ask(pile.Loose, own[:min(few, len(own))], own[:1], false, 1)
		if len(others) >= few {
			rand.New(rand.NewPCG(1, uint64(i))).Shuffle(len(others), func(a, b int) { others[a], others[b] = others[b], others[a] })
			ask(pile.Loose, others[:few], own[:1], true, rareOdds)
		}
	}
	return errors.Join(
		fitInto(values, pile.Stray, fitChoices, choices[pile.Stray], [][]string{names[pile.Stray]}),
		fitInto(values, pile.Loose, fitChoices, choices[pile.Loose], [][]string{names[pile.Loose]}))
}

// pileScores gathers the figures of each suite's mixtures.
type pileScores map[string]*pileFigures

// pileFigures say of each single task whether it stays whole and what share of its write-ups keep a
// task, and of each pile whether it is noticed and what B-cubed F1 its tasks have.
type pileFigures struct{ whole, kept, noticed, f1 []float64 }

// add scores the finder on mixtures of the tasks.
func (scores pileScores) add(tasks []*task, values map[string]map[string]float64) {
	for _, m := range mixtures(tasks) {
		sorter := pile.FindTasks(&weights.Set{Values: values}, m.esds, false, len(m.esds))
		found, kept := make([]int, len(m.esds)), 1.0
		for d, esd := range m.esds {
			if found[d] = sorter.Sort(esd); found[d] == pile.None {
				found[d], kept = -1-d, kept-1/float64(len(found)) // a cluster of one
			}
		}
		own, divided := cmp.Or(scores[m.suite], &pileFigures{}), numeric.Indicator(len(sorter.Names()) > 1)
		if scores[m.suite] = own; m.tasks == 1 {
			own.whole, own.kept = append(own.whole, 1-divided), append(own.kept, kept)
		} else {
			own.noticed, own.f1 = append(own.noticed, divided), append(own.f1, metrics.BCubedLabels(m.gold, found).F1)
		}
	}
}

func (scores pileScores) String() string {
	var table strings.Builder
	fmt.Fprintf(&table, "%-18s %s\n", "suite", "whole  kept  noticed, and F1 of the tasks")
	for _, suite := range slices.Sorted(maps.Keys(scores)) {
		own := scores[suite]
		fmt.Fprintf(&table, "%-18s %.3f\n", suite, []float64{stat.Mean(own.whole, nil), stat.Mean(own.kept, nil), stat.Mean(own.noticed, nil), stat.Mean(own.f1, nil)})
	}
	return table.String()
}
