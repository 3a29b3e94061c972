package main

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// No task has labels for foreign steps, so they are borrowed from another task. Of new
// steps, foreignShare are taken to be foreign on their own, and as many again to be in
// a write-up of another task.
const foreignShare = 0.04

// strangerTo returns a task of the same suite that is far from task i in the list,
// since tasks of one scenario have like names.
func strangerTo(tasks []*task, i int) *task {
	suite := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.suite != tasks[i].suite })
	return suite[(slices.Index(suite, tasks[i])+len(suite)/2)%len(suite)]
}

// An origin says where a step among the strangers came from.
type origin int

const (
	ownTask origin = iota
	foreignStep
	foreignWriteUp
)

// labelStrangers learns from some of the write-ups' labels, and labels others, of which every
// second has a foreign step, together with write-ups of another task.
func (t *task) labelStrangers(all []int) error {
	const mostNew = 10
	esds, others := t.corpus.Clone().ESDs, t.stranger.corpus.ESDs
	known := min(len(esds)*3/4, []int{5, 12, 40}[len(t.gold)%3]) // corpora of several sizes
	if t.origins, t.strangersGold = nil, nil; known == 0 || t.stranger.name == t.name {
		return nil
	}
	fitted, err := t.read(&corpus.Corpus{ESDs: esds[:known], Steps: corpus.StepsText})
	if err != nil {
		return err
	}
	strangers, first := &corpus.Corpus{}, len(fitted.Steps)
	for d, esd := range esds[known:min(len(esds), known+mostNew)] {
		other, origins := others[d%len(others)], make([]origin, len(esd.Steps))
		if j := d % len(esd.Steps); d%2 == 0 {
			esd.Steps[j].Text, origins[j] = other.Steps[len(other.Steps)/2].Text, foreignStep
		}
		gold := make([][]string, len(esd.Steps)+len(other.Steps))
		for j, from := range origins {
			if from == ownTask {
				gold[j] = t.eventsOf(first + j)
			}
		}
		t.strangersGold, first = append(t.strangersGold, gold...), first+len(esd.Steps)
		other.ID = fmt.Sprint("stranger ", d)
		strangers.ESDs = append(strangers.ESDs, esd, other)
		t.origins = slices.Concat(t.origins, origins, slices.Repeat([]origin{foreignWriteUp}, len(other.Steps)))
	}
	read, err := fitted.ReadNew(strangers, fitted.Focus)
	if err != nil {
		return err
	}
	labels := events.Labels{Events: all[:len(fitted.Steps)], Count: slices.Max(all), CoAssignment: cluster.CoAssignment(t.draws, all)}
	events.New(fitted.Features(), labels).Labels(read.Features())
	return nil
}

func foreignChoices(t *task, examples []weights.Example) (choices []choice) {
	counts := map[origin]float64{}
	for _, from := range t.origins {
		counts[from]++
	}
	for _, e := range examples {
		from, share := t.origins[e.Step], foreignShare
		if from == ownTask {
			share = 1 - 2*foreignShare
		}
		choices = append(choices, yesOrNo(e.Values, from != ownTask, share/counts[from]))
	}
	return choices
}
