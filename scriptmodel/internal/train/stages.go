package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/aside"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A stage fits one regression to what it is asked when a part of a fit runs, with
// the weights fitted so far.
type stage struct {
	regression string
	run        func(*task) error
	// choices turns a task's examples into observations.
	choices func(*task, []weights.Example) []choice
	solve   solver
}

// stages start from no weight at all. A regression whose answers change what it is
// asked next comes more than once.
func stages() []stage {
	group := func(t *task) error { t.group(); return nil }
	label := func(t *task) error { t.label(t.group()); return nil }
	labelNew := func(t *task) error { return t.labelStrangers(t.group()) }
	settle := func(t *task) error {
		t.clusters = nil
		cluster.Settle(t.text.Features(), t.draws, slices.Clone(t.group()))
		return nil
	}
	labelSettled := func(t *task) error { t.label(t.settled()); return nil }
	strangers := func(t *task) error { return t.labelStrangers(t.settled()) }
	return []stage{
		{aside.Regression, (*task).parse, asideChoices, fitChoices},
		{events.Same, group, mergeChoices, fitChoices},
		{events.Same, group, mergeChoices, fitChoices},
		{events.Same, group, mergeChoices, fitChoices},
		{events.Suits, label, eventChoices, fitChoices},
		{events.FitsPlace, label, eventChoices, fitChoices},
		{events.FitsPlace, both(label, labelNew), eventChoices, fitChoices},
		{events.Aside, label, asideChoices, fitChoices},
		{events.Same, settle, mergeChoices, fitChoices},
		{events.Aside, both(label, labelSettled), asideChoices, fitChoices},
		{events.Foreign, strangers, foreignChoices, fitChoices},
		{events.Confidence, both(labelSettled, strangers), confidenceChoices, fitChoices},
		{events.Calibration, both(labelSettled, strangers), confidenceChoices, fitChances},
		{events.Similar, (*task).compareSteps, stepPairChoices, fitChoices},
		{cast.Regression, (*task).cast, nounChoices, fitChoices},
	}
}

func both(first, second func(*task) error) func(*task) error {
	return func(t *task) error { return errors.Join(first(t), second(t)) }
}

// fitAll returns the weights of every regression. Each suite counts the same, and
// each task the same within it.
func fitAll(tasks []*task) (map[string]map[string]float64, error) {
	values, inSuite := map[string]map[string]float64{}, map[string]float64{}
	for i, t := range tasks {
		t.set.Values, t.stranger = values, strangerTo(tasks, i)
		inSuite[t.suite] += t.weight()
	}
	for _, s := range stages() {
		choices, names, errs := make([][]choice, len(tasks)), make([][]string, len(tasks)), make([]error, len(tasks))
		numeric.InParallel(0, len(tasks), func(i int) {
			choices[i], names[i], errs[i] = s.observe(tasks[i], tasks[i].weight()/inSuite[tasks[i].suite])
		})
		if err := errors.Join(errs...); err != nil {
			return nil, err
		}
		if err := fitInto(values, s.regression, s.solve, slices.Concat(choices...), names); err != nil {
			return nil, err
		}
		if err := s.finish(tasks, values); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// A solver returns the weights that fit some observations best.
type solver func([]choice) ([]float64, error)

// fitInto fits a regression. Each task that it was asked about gave the names of its features.
func fitInto(values map[string]map[string]float64, regression string, solve solver, choices []choice, names [][]string) error {
	if len(choices) == 0 { // Tasks without prose leave the asides' weights at 0.
		return nil
	}
	fitted, err := solve(choices)
	if err != nil {
		return fmt.Errorf("the regression %q cannot be fitted: %w", regression, err)
	}
	values[regression] = map[string]float64{}
	for k, name := range slices.MaxFunc(names, func(a, b []string) int { return len(a) - len(b) }) {
		values[regression][name] = math.Round(1000*fitted[k]) / 1000
	}
	return nil
}

// finish drops what the stage's new weights have made stale.
func (s stage) finish(tasks []*task, values map[string]map[string]float64) error {
	if s.regression == aside.Regression {
		return prepareAll(tasks, values)
	}
	for _, t := range tasks {
		if s.regression == events.Same {
			t.clusters = nil
		}
		if !slices.Contains([]string{events.Foreign, events.Similar, events.Confidence}, s.regression) {
			t.events = nil
		}
	}
	return nil
}

func prepareAll(tasks []*task, values map[string]map[string]float64) error {
	errs := make([]error, len(tasks))
	numeric.InParallel(0, len(tasks), func(i int) {
		tasks[i].clusters, tasks[i].events = nil, nil
		errs[i] = tasks[i].prepare(values)
	})
	return errors.Join(errs...)
}

// observe returns the task's observations, whose weights sum to share.
func (s stage) observe(t *task, share float64) (choices []choice, features []string, err error) {
	var examples []weights.Example
	t.set.Observe = func(e weights.Example) {
		if e.Regression == s.regression {
			examples, features = append(examples, e), e.Features
		}
	}
	err = s.run(t)
	t.set.Observe = nil
	choices = s.choices(t, examples)
	total := 0.0
	for _, c := range choices {
		total += c.weight
	}
	for i := range choices {
		choices[i].weight *= share / total
	}
	return choices, features, err
}

func (t *task) weight() float64 {
	if t.wordsOnly { // These only repeat other tasks.
		return 0.5
	}
	return 1
}

func (t *task) parse() (err error) {
	if t.isProse() {
		_, err = t.read(t.corpus)
	}
	return err
}

func (t *task) group() []int {
	if t.clusters == nil {
		t.clusters = cluster.Group(t.text.Features(), t.draws, 0)
	}
	return t.clusters
}

// settled returns the events that a fit would report. The way there is not observed.
func (t *task) settled() []int {
	if observe := t.set.Observe; t.events == nil {
		t.set.Observe, t.events = nil, slices.Clone(t.group())
		t.confidence = cluster.Settle(t.text.Features(), t.draws, t.events)
		t.set.Observe = observe
	}
	return t.events
}

func (t *task) label(labels []int) []events.Label {
	f := t.text.Features()
	return events.New(f, events.Labels{Events: labels, CoAssignment: cluster.CoAssignment(t.draws, labels)}).Labels(f)
}

// compareSteps shows the pairs among a few labelled steps.
func (t *task) compareSteps() error {
	const mostSteps = 80
	var labelled []int
	for i := range t.gold {
		if len(t.eventsOf(i)) > 0 {
			labelled = append(labelled, i)
		}
	}
	events.NewKernel(t.text.Features(), t.settled()).Observe(numeric.EvenlySpaced(labelled, mostSteps))
	return nil
}
