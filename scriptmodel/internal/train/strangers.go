package main

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// strangerTo returns a task of the same suite that is far from task i in the list,
// since tasks of one scenario have like names.
func strangerTo(tasks []*task, i int) *task {
	suite := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.suite != tasks[i].suite })
	return suite[(slices.Index(suite, tasks[i])+len(suite)/2)%len(suite)]
}

// labelStrangers learns from the labels of some write-ups, and labels others. No task
// has labels for foreign steps, so write-ups of another task are among those.
func (t *task) labelStrangers(all []int) error {
	const mostNew = 10
	esds, others := t.corpus.ESDs, t.stranger.corpus.ESDs
	known := min(len(esds)*3/4, []int{5, 12, 40}[len(t.gold)%3]) // corpora of several sizes
	if known == 0 || t.stranger.name == t.name {
		return nil
	}
	fitted, err := t.read(&corpus.Corpus{ESDs: esds[:known], Steps: corpus.StepsText})
	if err != nil {
		return err
	}
	strangers := &corpus.Corpus{ESDs: slices.Clone(esds[known:min(len(esds), known+mostNew)])}
	t.newSteps = [2]int{len(fitted.Steps), len(fitted.Steps) + strangers.NumSteps()}
	for _, other := range others[:min(len(others), mostNew)] {
		other.ID = "stranger " + other.ID
		strangers.ESDs = append(strangers.ESDs, other)
	}
	read, err := fitted.ReadNew(strangers, fitted.Focus)
	if err != nil {
		return err
	}
	labels := events.Labels{Events: all[:len(fitted.Steps)], Count: slices.Max(all), CoAssignment: cluster.CoAssignment(t.draws, all)}
	events.New(fitted.Features(), labels).Labels(read.Features())
	return nil
}

// eventsAt returns the gold events of an example's step, and whether the model that
// was asked has counted it. A step of another task has none.
func (t *task) eventsAt(e weights.Example) (golds []string, counted bool) {
	if len(e.Labels) == len(t.gold) {
		return t.eventsOf(e.Step), true
	}
	if i := t.newSteps[0] + e.Step; i < t.newSteps[1] {
		return t.eventsOf(i), false
	}
	return nil, false
}

// foreignChoices gives both answers the same weight, so that the regression's log odds
// are a likelihood ratio. An event that both tasks have, such as a greeting, is not foreign.
func foreignChoices(t *task, examples []weights.Example) []choice {
	var own, foreign []choice
	shared := slices.Concat(t.gold...)
	for _, e := range examples {
		if golds, _ := t.eventsAt(e); len(golds) > 0 {
			own = append(own, yesOrNo(e.Values, false, 0))
		} else if i := t.newSteps[0] + e.Step - t.newSteps[1]; i >= 0 && len(t.stranger.eventsOf(i)) > 0 && !slices.Contains(shared, t.stranger.eventsOf(i)[0]) {
			foreign = append(foreign, yesOrNo(e.Values, true, 0))
		}
	}
	if own == nil || foreign == nil {
		return nil
	}
	for _, side := range [][]choice{own, foreign} {
		for k := range side {
			side[k].weight = 1 / float64(len(side))
		}
	}
	return append(own, foreign...)
}
