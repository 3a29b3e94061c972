// Package events holds the one model of an event. It sums up the steps of each,
// and answers three questions: how well a step suits an event, whether two events
// are one, and how sure a label is. Each answer is a regression on named features,
// with the weights of package weights.
//
// Events count from 1, and [None] is no event. A step that the model has counted is
// left out of the sums that it is compared with, so it is judged as a new one would be.
package events

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// None is the label of a step that belongs to no event.
const None = 0

// exampleWeight is the number of steps that an example's words and meaning count for.
const exampleWeight = 20

// Labels are what a model is made of.
type Labels struct {
	// Events has the event of each step.
	Events []int
	// Count is the number of events, if the highest may have no step.
	Count int
	// Checked lists the steps that have their event from a user.
	Checked []int
	// CoAssignment[a-1][b-1] is how often the chains joined steps of a and b. It may be nil.
	CoAssignment [][]float64
}

// A Model never changes, and is safe for concurrent use.
type Model struct {
	// Order counts how the events stand in the write-ups.
	Order *ordering.Tally

	features *text.Features
	labels   Labels
	// events has the steps of no event at index None.
	events []event
	// words[term][e] sums the term over the steps of e.
	words  [][]float64
	spaces []space
	// explained is the share of the vectors' variance that lies between events, or 0.
	explained float64
	lifts     func() *lifts
	// wordings lists the labels that each text has.
	wordings [][]use
	// admits[class] lists the events that have a step of the class.
	admits [][]int

	usual         func() *usual
	pairs         func() *pairTables
	typicalChance func() float64

	regressions
}

// An event holds sums over its steps.
type event struct {
	steps, esds                float64
	negative, question, aside  float64
	length                     float64
	place, placeSquares        float64
	wordSquares                float64
	hasExamples, hasActivities bool
}

func (e *event) mean(sum float64) float64 { return sum / max(e.steps, 1) }

// A use counts the steps with one text and one label.
type use struct {
	event         int
	steps, weight float64
	checked       bool
}

// New sums up the events. It keeps the slices of l.
func New(f *text.Features, l Labels) *Model {
	n := max(slices.Max(l.Events), l.Count) + 1
	m := &Model{
		features: f, labels: l, events: make([]event, n), words: numeric.Table[float64](f.NumTerms, n),
		wordings: make([][]use, f.NumWordings()), admits: make([][]int, len(f.Classes.Values)),
		regressions: bind(f.Text().Weights()),
	}
	for i, e := range l.Events {
		m.add(&f.Steps[i], e)
	}
	for _, i := range l.Checked {
		m.useOf(&f.Steps[i], l.Events[i]).checked = true
	}
	for _, events := range m.admits {
		slices.Sort(events)
	}
	m.Order, m.lifts = ordering.Count(text.ByESD(f.Text(), l.Events), n-1), sync.OnceValue(m.findLifts)
	for e, esds := range m.Order.ESDs {
		m.events[e].esds = esds
	}
	m.sumSpaces()
	m.usual, m.pairs, m.typicalChance = sync.OnceValue(m.findUsual), sync.OnceValue(m.findPairs), sync.OnceValue(m.findTypicalChance)
	return m
}

// Count returns the number of events.
func (m *Model) Count() int { return len(m.events) - 1 }

// Admits reports whether a step may be given an event: one that has its speaker,
// or its activity. A new speaker's step may go to any event that is no activity,
// and free text to any event of a log.
func (m *Model) Admits(step *text.StepFeatures, e int) bool {
	return slices.Contains(m.options(step), e)
}

func (m *Model) options(step *text.StepFeatures) (events []int) {
	if step.Class != text.Unknown {
		return m.admits[step.Class]
	}
	for e := 1; e < len(m.events) && !step.Activity; e++ {
		if !m.events[e].hasActivities || m.features.Text().Log {
			events = append(events, e)
		}
	}
	return events
}

func weightOf(step *text.StepFeatures) float64 {
	if step.Example != text.Unknown {
		return exampleWeight
	}
	return 1
}

func (m *Model) add(step *text.StepFeatures, e int) {
	sums, isExample := &m.events[e], step.Example != text.Unknown
	sums.steps++
	sums.negative += numeric.Indicator(step.Negative)
	sums.question += numeric.Indicator(step.Question)
	sums.aside += step.Aside
	sums.length += step.Length
	sums.place += step.Place
	sums.placeSquares += step.Place * step.Place
	sums.hasExamples, sums.hasActivities = sums.hasExamples || isExample, sums.hasActivities || step.Activity
	for _, term := range step.Terms {
		sum, value := &m.words[term.Index][e], weightOf(step)*term.Value
		sums.wordSquares += value * (2**sum + value)
		*sum += value
	}
	use := m.useOf(step, e)
	use.steps, use.weight, use.checked = use.steps+1, weightOf(step), use.checked || isExample
	if e != None && !slices.Contains(m.admits[step.Class], e) {
		m.admits[step.Class] = append(m.admits[step.Class], e)
	}
}

func (m *Model) useOf(step *text.StepFeatures, e int) *use {
	uses := &m.wordings[step.Wording]
	i := slices.IndexFunc(*uses, func(u use) bool { return u.event == e })
	if i < 0 {
		i, *uses = len(*uses), append(*uses, use{event: e})
	}
	return &(*uses)[i]
}

// A space holds the sums of one kind of vector: the built-in or the given.
type space struct {
	// index is its place in [text.Features.Spaces].
	index   int
	sums    [][]float64 // by event
	squares []float64
	// share is its part in a comparison of meanings.
	share float64
}

// sumSpaces lets each kind of vector count by how well it tells the events apart.
func (m *Model) sumSpaces() {
	total := 0.0
	for index, vectors := range m.features.Spaces() {
		if vectors == nil {
			continue
		}
		s := space{index: index, sums: numeric.Table[float64](len(m.events), len(vectors[0]))}
		sizes := make([]float64, len(m.events))
		for i, e := range m.labels.Events {
			weight := weightOf(&m.features.Steps[i])
			for k, x := range vectors[i] {
				s.sums[e][k] += weight * float64(x)
			}
			sizes[e] += weight
		}
		// The variance explained is the mean cosine of a step with another of its event.
		var cosines, steps float64
		for e, sum := range s.sums {
			if s.squares = append(s.squares, floats.Dot(sum, sum)); e != None && sizes[e] > 1 {
				cosines, steps = cosines+(s.squares[e]-sizes[e])/(sizes[e]-1), steps+sizes[e]
			}
		}
		explained := max(cosines/max(steps, 1), 0)
		s.share = math.Pow(explained, sharePower)
		m.spaces, m.explained, total = append(m.spaces, s), m.explained+s.share*explained, total+s.share
	}
	if total == 0 {
		m.spaces = nil
		return
	}
	// A higher share tells of texts that recur, and not that words no longer matter.
	const mostExplained = 0.65
	m.explained = min(m.explained/total, mostExplained)
	for i := range m.spaces {
		m.spaces[i].share /= total
	}
}

// sharePower gives the better kind of vector most of the weight.
const sharePower = 4

// cosine divides a dot product by the lengths of its two vectors, given the
// product of their squares. It is 0 where either has none.
func cosine(dot, squares float64) float64 {
	const roundingError = 1e-6
	if squares < roundingError {
		return 0
	}
	return min(dot/math.Sqrt(squares), 1)
}

// cosineWithout is the cosine of a vector of length 1 with a sum, once so many
// copies of it are taken from that sum.
func cosineWithout(copies, dot, squares float64) float64 {
	return cosine(dot-copies, squares-2*copies*dot+copies*copies)
}

// boundedLogit is finite at 0 and 1.
func boundedLogit(p float64) float64 {
	const margin = 0.01
	return math.Log((p + margin) / (1 - p + margin))
}

// coAssignment is how often the chains joined steps of two events. Where no chains
// are known, they are taken to have agreed with the labels.
func (m *Model) coAssignment(a, b int) float64 {
	if m.labels.CoAssignment == nil {
		return numeric.Indicator(a == b)
	}
	return m.labels.CoAssignment[a-1][b-1]
}
