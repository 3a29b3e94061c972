package events

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A pair compares two events.
type pair struct {
	small, large *event
	// These are cosines: of their words, their meanings, the events around them, and
	// the labels that the chains gave them.
	words, meaning, previous, next, joined float64
	// met counts the write-ups with both, and lead how many more have them in one order than in the other.
	met, lead              float64
	explained, esds, prose float64
}

func (p *pair) gap(sum func(*event) float64) float64 {
	return math.Abs(p.small.mean(sum(p.small)) - p.large.mean(sum(p.large)))
}

var pairFeatures = []weights.Feature[pair]{
	{Name: "intercept", Value: func(*pair) float64 { return 1 }},
	{Name: "chains join them", Value: func(p *pair) float64 { return math.Sqrt(p.joined) }},
	{Name: "words", Value: func(p *pair) float64 { return p.words }},
	{Name: "words, beside meaning", Value: func(p *pair) float64 { return p.words * p.explained }},
	{Name: "meaning", Value: func(p *pair) float64 { return p.meaning * p.explained }},
	{Name: "variance explained by meaning", Value: func(p *pair) float64 { return p.explained }},
	{Name: "differ in negation", Value: func(p *pair) float64 { return p.gap(func(e *event) float64 { return e.negative }) }},
	{Name: "differ in asking", Value: func(p *pair) float64 { return p.gap(func(e *event) float64 { return e.question }) }},
	{Name: "differ in asides", Value: func(p *pair) float64 { return p.gap(func(e *event) float64 { return e.aside }) }},
	{Name: "differ in length", Value: func(p *pair) float64 { return p.gap(func(e *event) float64 { return e.length }) }},
	{Name: "differ in place", Value: func(p *pair) float64 { return p.gap(func(e *event) float64 { return e.place }) }},
	{Name: "share write-ups", Value: func(p *pair) float64 { return p.met / (min(p.small.esds, p.large.esds) + 1) }},
	{Name: "have an order", Value: func(p *pair) float64 { return p.lead / (min(p.small.esds, p.large.esds) + 2) }},
	{Name: "follow the same", Value: func(p *pair) float64 { return p.previous }},
	{Name: "precede the same", Value: func(p *pair) float64 { return p.next }},
	{Name: "size of the smaller", Value: func(p *pair) float64 { return math.Log(max(p.small.steps, 1)) }},
	{Name: "share of the larger", Value: func(p *pair) float64 { return math.Log(max(p.large.esds, 1) / p.esds) }},
	// The two sides of a branch stand between the same events too, but are not alike.
	{Name: "are alike, between the same", Value: func(p *pair) float64 { return p.previous * p.next * math.Sqrt(max(p.meaning, p.words)) }},
	{Name: "write-ups", Value: func(p *pair) float64 { return math.Log(p.esds) }},
	{Name: "prose", Value: func(p *pair) float64 { return p.prose }},
}

// pairTables hold the dot products of every two events.
type pairTables struct {
	words, previous, next [][]float64
	// classes lists those of each event's steps.
	classes [][]int
}

func (m *Model) findPairs() *pairTables {
	n := len(m.events)
	reversed := numeric.Square[float64](n)
	for a, row := range m.Order.Next {
		for b, count := range row {
			reversed[b][a] = count
		}
	}
	t := &pairTables{gram(m.words, n), gram(m.Order.Next, n), gram(reversed, n), make([][]int, n)}
	for class, events := range m.admits {
		for _, e := range events {
			t.classes[e] = append(t.classes[e], class)
		}
	}
	return t
}

// MayJoin reports whether two events have a speaker or an activity in common.
func (m *Model) MayJoin(a, b int) bool {
	classes := m.pairs().classes
	return slices.ContainsFunc(classes[a], func(class int) bool { return slices.Contains(classes[b], class) })
}

// AreOpposites reports whether nearly all steps of one event deny something or tell of
// a failure, and nearly none of the other's do.
func (m *Model) AreOpposites(a, b int) bool {
	const nearlyAll = 0.8
	first, second := &m.events[a], &m.events[b]
	return math.Abs(first.mean(first.negative)-second.mean(second.negative)) > nearlyAll && min(first.steps, second.steps) > 1
}

// alike is the cosine above which two events have the same words, or the same meaning.
const alike = 0.9

// Same returns the log odds that two events are better taken for one.
// It does not ask whether they may be: see [Model.MayJoin].
func (m *Model) Same(a, b int) float64 {
	if m.events[a].steps > m.events[b].steps {
		a, b = b, a
	}
	t := m.pairs()
	like := func(products [][]float64) float64 { return cosine(products[a][b], products[a][a]*products[b][b]) }
	p := pair{
		small: &m.events[a], large: &m.events[b], words: like(t.words), previous: like(t.previous), next: like(t.next),
		joined: cosine(m.coAssignment(a, b), m.coAssignment(a, a)*m.coAssignment(b, b)),
		met:    m.Order.Together(a, b), lead: math.Abs(m.Order.Before[a][b] - m.Order.Before[b][a]),
		explained: m.explained, esds: float64(m.features.NumESDs()), prose: numeric.Indicator(m.events[b].aside > 0),
	}
	for _, s := range m.spaces {
		p.meaning += s.share * cosine(floats.Dot(s.sums[a], s.sums[b]), s.squares[a]*s.squares[b])
	}
	logOdds := m.same.Score(&p, weights.Case{Labels: m.labels.Events, Event: a, Other: b})
	// Chains may unroll a loop into events that differ in nothing but their place.
	if p.words > alike && (p.meaning > alike || m.explained < 1-alike) {
		return max(logOdds, 1)
	}
	return logOdds
}

// gram returns the dot products of the columns of a sparse table.
func gram(rows [][]float64, columns int) [][]float64 {
	products := numeric.Square[float64](columns)
	var filled []int
	for _, row := range rows {
		filled = filled[:0]
		for b, x := range row {
			if x != 0 {
				filled = append(filled, b)
			}
		}
		for _, a := range filled {
			for _, b := range filled {
				products[a][b] += row[a] * row[b]
			}
		}
	}
	return products
}
