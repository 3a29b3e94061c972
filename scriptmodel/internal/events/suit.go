package events

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A match compares a step with an event by its text alone.
type match struct {
	event int
	// words and meaning are cosines with the event's sums.
	words, meaning, explained float64
	// others counts the event's steps, and negative and question are the shares of
	// them that differ from the step in that.
	others, negative, question float64
	length                     float64
	logSize, cohesion          float64
	// wording is the share of the fitted steps with this text that have the event.
	wording float64
	score   float64
}

var matchFeatures = []weights.Feature[match]{
	{Name: "words", Value: func(m *match) float64 { return m.words }},
	{Name: "words, squared", Value: func(m *match) float64 { return m.words * m.words }},
	{Name: "words, beside meaning", Value: func(m *match) float64 { return m.words * m.explained }},
	{Name: "meaning", Value: func(m *match) float64 { return m.meaning * m.explained }},
	{Name: "meaning, cubed", Value: func(m *match) float64 { return m.meaning * m.meaning * m.meaning * m.explained }},
	{Name: "size", Value: func(m *match) float64 { return m.logSize }},
	{Name: "no other step", Value: func(m *match) float64 { return numeric.Indicator(m.others == 0) }},
	{Name: "differs in negation", Value: func(m *match) float64 { return m.negative }},
	{Name: "differs in asking", Value: func(m *match) float64 { return m.question }},
	{Name: "differs in length", Value: func(m *match) float64 { return m.length }},
	{Name: "chains agree on the event", Value: func(m *match) float64 { return m.cohesion }},
}

// A comparer compares one step after another with the events.
type comparer struct {
	*Model
	of      *text.Features
	dots    []float64
	vectors [][]float64 // the step's, by space
	copies  []use       // the step's text, by event
	total   float64     // of those copies
}

func (m *Model) newComparer(f *text.Features) *comparer {
	return &comparer{Model: m, of: f, dots: make([]float64, len(m.events)), vectors: make([][]float64, len(m.spaces))}
}

// open makes step i the one that is compared.
func (c *comparer) open(i int) {
	step := &c.of.Steps[i]
	clear(c.dots)
	for _, term := range step.Terms {
		floats.AddScaled(c.dots, term.Value, c.words[term.Index])
	}
	for s, space := range c.spaces {
		c.vectors[s] = c.vectors[s][:0]
		if vectors := c.of.Spaces()[space.index]; vectors != nil {
			for _, x := range vectors[i] {
				c.vectors[s] = append(c.vectors[s], float64(x))
			}
		}
	}
	c.copies, c.total = c.usesOf(step), 0
	for _, u := range c.copies {
		c.total += u.steps
	}
}

func (m *Model) usesOf(step *text.StepFeatures) []use {
	if step.Wording == text.Unknown {
		return nil
	}
	return m.wordings[step.Wording]
}

// compare leaves one step with the open step's text out of the event, if it has any.
func (c *comparer) compare(step *text.StepFeatures, e int) match {
	sums, m := &c.events[e], match{event: e}
	var own, weight float64
	for _, u := range c.copies {
		if u.event == e {
			own, weight, m.wording = 1, u.weight, u.steps/c.total
		}
	}
	m.others = sums.steps - own
	if len(step.Terms) > 0 {
		m.words = cosineWithout(weight, c.dots[e], sums.wordSquares)
	}
	for s, space := range c.spaces {
		if len(c.vectors[s]) > 0 {
			m.meaning += space.share * cosineWithout(weight, floats.Dot(c.vectors[s], space.sums[e]), space.squares[e])
			m.explained += space.share * c.explained
		}
	}
	differing := func(has bool, count float64) float64 {
		if has {
			count = sums.steps - count
		}
		return count / (m.others + 1)
	}
	m.negative, m.question = differing(step.Negative, sums.negative), differing(step.Question, sums.question)
	m.length = math.Abs(step.Length*sums.steps-sums.length) / (m.others + 1)
	return m
}

// matches appends how step i suits each event that admits it.
func (c *comparer) matches(all []match, i int) []match {
	c.open(i)
	step := &c.of.Steps[i]
	for _, e := range c.options(step) {
		all = append(all, c.compare(step, e))
		m := &all[len(all)-1]
		m.logSize, m.cohesion = math.Log(m.others+1), c.coAssignment(e, e)
		m.score = c.suits.Score(m, weights.Case{Labels: c.labels.Events, Step: i, Event: e})
	}
	return all
}

// softmax turns scores into probabilities in place, and returns them.
func softmax(scores []float64) []float64 {
	const negligible = -20
	top := floats.Max(scores)
	for i, score := range scores {
		if scores[i] = 0; score-top > negligible {
			scores[i] = math.Exp(score - top)
		}
	}
	floats.Scale(1/floats.Sum(scores), scores)
	return scores
}
