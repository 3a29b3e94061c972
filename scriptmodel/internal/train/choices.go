package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A crosstab counts the gold labels of each event's steps.
type crosstab struct {
	labels []int
	golds  numeric.Numbering[string]
	counts [][]float64 // by event and gold label
	// These are its margins.
	byEvent, byGold []float64
}

func (t *task) crosstab(labels []int) *crosstab {
	c := &crosstab{labels: labels}
	for i := range t.gold {
		for _, gold := range t.eventsOf(i) {
			c.golds.Add(gold)
		}
	}
	c.counts = numeric.Table[float64](slices.Max(labels)+1, max(len(c.golds.Values), 1))
	c.byEvent, c.byGold = make([]float64, len(c.counts)), make([]float64, max(len(c.golds.Values), 1))
	for i, e := range labels {
		for _, gold := range t.eventsOf(i) {
			c.add(e, gold, +1)
		}
	}
	return c
}

// recallWeight is what B-cubed F1 gains from recall, for what it gains from precision.
func (c *crosstab) recallWeight() float64 {
	precision, recall := c.byEvent[events.None], 0.0 // Steps of no event are clusters of one.
	for e := 1; e < len(c.counts); e++ {
		for g, n := range c.counts[e] {
			precision, recall = precision+n*n/max(c.byEvent[e], 1), recall+n*n/max(c.byGold[g], 1)
		}
	}
	return math.Pow(precision/max(recall, 1), 2)
}

// eventsOf returns the gold labels of step i that are events.
func (t *task) eventsOf(i int) []string {
	return slices.DeleteFunc(slices.Clone(t.gold[i]), func(gold string) bool { return gold == noEvent })
}

func (c *crosstab) add(e int, gold string, n float64) {
	g := c.golds.Add(gold)
	c.counts[e][g] += n
	c.byEvent[e] += n
	c.byGold[g] += n
}

// renewed returns c if it is of the example's labels, and otherwise their table.
func (c *crosstab) renewed(t *task, e weights.Example) *crosstab {
	if c != nil && &c.labels[0] == &e.Labels[0] {
		return c
	}
	return t.crosstab(e.Labels)
}

// isCommonest reports whether an event stands for a gold label. Of equally frequent ones, only one is right.
func (c *crosstab) isCommonest(e int, gold string) bool {
	g := c.golds.Add(gold)
	return c.counts[e][g] > 0 && g == floats.MaxIdx(c.counts[e])
}

// gain is what merging two events adds to B-cubed F1, up to a factor.
func (c *crosstab) gain(a, b int, recallWeight float64) (gain float64) {
	for g, all := range c.byGold {
		if x, y := c.counts[a][g], c.counts[b][g]; x+y > 0 {
			gain += (x+y)*(x+y)/(c.byEvent[a]+c.byEvent[b]) - x*x/max(c.byEvent[a], 1) - y*y/max(c.byEvent[b], 1) + recallWeight*2*x*y/all
		}
	}
	return gain
}

// joining is about what one more step of a gold label adds to precision and recall in an event.
func (c *crosstab) joining(e int, gold string) float64 {
	g := c.golds.Add(gold)
	n, squares := c.counts[e][g], floats.Dot(c.counts[e], c.counts[e])
	return (squares+2*n+1)/(c.byEvent[e]+1) - squares/max(c.byEvent[e], 1) + (2*n+1)/(c.byGold[g]+1)
}

// mergeChoices asks for the mergers that gain, each weighted by its gain or loss.
func mergeChoices(t *task, examples []weights.Example) (choices []choice) {
	if len(examples) == 0 {
		return nil
	}
	// It is the score where merging ends that counts.
	c := t.crosstab(examples[len(examples)-1].Labels)
	recallWeight := c.recallWeight()
	for _, e := range examples {
		c = c.renewed(t, e)
		if gain := c.gain(e.Event, e.Other, recallWeight); math.Abs(gain) > 1e-9 {
			choices = append(choices, yesOrNo(e.Values, gain > 0, math.Abs(gain)))
		}
	}
	return choices
}

// An event is a right choice if it gains nearlyAsGood times as much as the best.
const nearlyAsGood = 0.8

// mostChoices bounds the steps of a task that teach the choice of an event.
const mostChoices = 400

// eventChoices asks for the event in which a step would add most to the score.
func eventChoices(t *task, examples []weights.Example) (choices []choice) {
	var c *crosstab
	for len(examples) > 0 {
		n, step := 1, examples[0].Step
		for n < len(examples) && examples[n].Step == step && examples[n].Event > examples[n-1].Event {
			n++
		}
		options := examples[:n]
		golds, counted := t.eventsAt(options[0])
		if examples = examples[n:]; len(golds) == 0 || counted && step%(1+len(t.gold)/mostChoices) != 0 {
			continue
		}
		// A step is no evidence about itself.
		c = c.renewed(t, options[0])
		count := func(n float64) {
			if counted {
				c.add(c.labels[step], golds[0], n)
			}
		}
		count(-1)
		one := choice{weight: 1}
		var gains []float64
		for _, option := range options {
			one.options, gains = append(one.options, option.Values), append(gains, c.joining(option.Event, golds[0]))
		}
		for _, gain := range gains {
			one.right = append(one.right, gain > 0 && gain >= nearlyAsGood*slices.Max(gains))
		}
		if count(+1); slices.Contains(one.right, true) {
			choices = append(choices, one)
		}
	}
	return choices
}

func asideChoices(t *task, examples []weights.Example) (choices []choice) {
	for _, e := range examples {
		if len(t.gold[e.Step]) > 0 {
			choices = append(choices, yesOrNo(e.Values, len(t.eventsOf(e.Step)) == 0, 1))
		}
	}
	return choices
}

// confidenceChoices asks whether a step has its event's commonest gold label.
func confidenceChoices(t *task, examples []weights.Example) (choices []choice) {
	var c *crosstab
	for _, e := range examples {
		c = c.renewed(t, e)
		golds, _ := t.eventsAt(e)
		for _, gold := range golds {
			choices = append(choices, yesOrNo(e.Values, c.isCommonest(e.Event, gold), 1))
		}
	}
	return choices
}

// stepPairChoices asks whether two steps have one gold label.
func stepPairChoices(t *task, examples []weights.Example) (choices []choice) {
	for _, e := range examples {
		choices = append(choices, yesOrNo(e.Values, t.eventsOf(e.Step)[0] == t.eventsOf(e.Other)[0], 1))
	}
	return choices
}
