package fitting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Grouping is the public type of that name, which tells what its fields hold.
type Grouping struct {
	System       string
	Events       [][]int
	NoEvent      []int
	Participants [][][]int
	Before       func(a, b int) bool
}

// wordPrior is the thesis's gamma, which labels of another system are given.
const wordPrior = 0.1

// NewResult estimates the script of another system's labels.
func NewResult(src corpus.Source, g Grouping) (*Result, error) {
	t, err := text.Read(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	if err := g.check(t); err != nil {
		return nil, fmt.Errorf("the grouping does not fit the corpus: %w", err)
	}
	clusters, ids := byFirstUse(slices.Concat(g.Events...), g.NoEvent)
	if len(ids) > script.MaxEvents {
		return nil, fmt.Errorf("the grouping has %d events, over the limit of %d", len(ids), script.MaxEvents)
	}
	events, old := script.InOrder(t, clusters)
	labels := script.Labels{System: cmp.Or(g.System, "given labels"), Priors: script.Priors{Word: wordPrior}, Events: events}
	if g.Before != nil {
		labels.Events, labels.PartialOrder = script.Constrain(events, func(a, b int) bool { return g.Before(ids[old[a-1]-1], ids[old[b-1]-1]) })
	}
	if g.Participants != nil {
		types, _ := byFirstUse(slices.Concat(slices.Concat(g.Participants...)...), nil)
		for _, step := range t.Steps {
			labels.Mentioned, types = append(labels.Mentioned, types[:len(step.Mentions)]), types[len(step.Mentions):]
		}
	}
	return &Result{Script: script.Estimate(t, labels)}, nil
}

// byFirstUse replaces ids by numbers from 1, so that their values cannot even
// break a tie, and those of none by 0. It also returns the id of each number.
func byFirstUse(all, none []int) (numbers, ids []int) {
	number := map[int]int{}
	for _, id := range none {
		number[id] = script.None
	}
	for _, id := range all {
		if _, known := number[id]; !known {
			ids = append(ids, id)
			number[id] = len(ids)
		}
		numbers = append(numbers, number[id])
	}
	return numbers, ids
}

func (g Grouping) check(t *text.Text) error {
	esds := t.Corpus.ESDs
	if len(g.Events) != len(esds) || g.Participants != nil && len(g.Participants) != len(esds) {
		return fmt.Errorf("it must cover %s", note.Count(len(esds), "write-up"))
	}
	for d, steps := range text.ByESD(t, t.Steps) {
		if len(g.Events[d]) != len(steps) || g.Participants != nil && len(g.Participants[d]) != len(steps) {
			return fmt.Errorf("write-up %q has %s", esds[d].ID, note.Count(len(steps), "step"))
		}
		for j := range steps {
			if g.Participants != nil && len(g.Participants[d][j]) != len(steps[j].Mentions) {
				return fmt.Errorf("step %d of write-up %q has %s", esds[d].Position(j), esds[d].ID, note.Count(len(steps[j].Mentions), "participant"))
			}
		}
	}
	return nil
}
