package script

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Labels are what a script is estimated from. All but Events and Priors may be left out.
type Labels struct {
	System string
	Priors Priors
	// Events holds each step's event, or None. The events in use are 1, 2, 3 and
	// so on, in the script's order: see [InOrder] and [Renumber].
	Events     []int
	Confidence []float64
	Checked    []int
	// Mentioned holds any number for the type of each mention of each step.
	// Without it each head noun is a type.
	Mentioned [][]int
	// Given holds, by event, what the labels' maker knows better than counting
	// would: any of Name, Realization, Rho and Words.
	Given        []Event
	PartialOrder [][]bool
	CoAssignment [][]float64
}

// Priors are the pseudo-counts that estimates start from.
type Priors struct {
	// Word is that of each word in each event.
	Word float64 `json:"word"`
	// Present and Absent are those of an event in an ESD, beyond which both are Jeffreys's.
	Present float64 `json:"present,omitempty"`
	Absent  float64 `json:"absent,omitempty"`
	// Rho0 is the expected dispersion, with the weight Nu0. At 0 none is estimated.
	Rho0 float64 `json:"rho0,omitempty"`
	Nu0  float64 `json:"nu0,omitempty"`
}

// Estimate returns the script of labelled steps. It keeps the slices of l.
func Estimate(t *text.Text, l Labels) *Script {
	s := &Script{
		Text: t, System: l.System, Priors: l.Priors, Events: make([]Event, slices.Max(l.Events)),
		Assigned: l.Events, Confidence: l.Confidence, Checked: l.Checked, Mentioned: l.Mentioned,
		PartialOrder: l.PartialOrder, CoAssignment: l.CoAssignment, WithoutFaintArrows: true,
	}
	if s.Mentioned == nil {
		s.Mentioned = typesByHead(t)
	}
	s.Mentioned = rankTypes(s.Mentioned)
	for e, given := range l.Given {
		s.Events[e] = Event{Name: given.Name, Named: given.Name != "", Realization: given.Realization, Rho: given.Rho, Words: given.Words}
	}
	s.estimateWords()
	if s.Priors.Rho0 > 0 && len(s.Events) > 0 {
		for e, rho := range estimateRho(s.Sequences(), len(s.Events), s.Priors) {
			if s.Events[e].Rho == nil {
				s.Events[e].Rho = &rho
			}
		}
	}
	s.estimateRealizations()
	s.count()
	s.nameEvents()
	return s
}

// Labels returns a copy of what s was estimated from, for an edit to change. Of
// what was given it has the users' names only, since the rest rests on the labels.
func (s *Script) Labels() Labels {
	l := Labels{
		System: s.System, Priors: s.Priors, Events: slices.Clone(s.Assigned), Confidence: slices.Clone(s.Confidence),
		Checked: slices.Clone(s.Checked), Mentioned: cloneRows(s.Mentioned), Given: make([]Event, len(s.Events)),
		PartialOrder: cloneRows(s.PartialOrder), CoAssignment: cloneRows(s.CoAssignment),
	}
	for e, event := range s.Events {
		if event.Named {
			l.Given[e].Name = event.Name
		}
	}
	return l
}

// count fills in all that follows from the labels by counting.
func (s *Script) count() {
	s.tally = ordering.Count(s.Sequences(), len(s.Events))
	present, absent := s.Priors.Present, s.Priors.Absent
	if present == 0 {
		present, absent = jeffreys, jeffreys
	}
	for e := range s.Events {
		event := &s.Events[e]
		event.Steps, event.ESDs = int(s.tally.Steps[e+1]), int(s.tally.ESDs[e+1])
		event.Flexibility = s.flexibility(e + 1)
		event.Order = s.strictness(e + 1)
		if event.Realization == (Interval{}) {
			event.Realization = Proportion(float64(event.ESDs)+present, float64(len(s.Text.Corpus.ESDs)-event.ESDs)+absent)
		}
	}
	s.meanConfidence()
	s.findSpeakers()
	s.countCast()
}

// findSpeakers goes by the majority, since another system's event may have several.
func (s *Script) findSpeakers() {
	speakers, activities := make([]wordCounter, len(s.Events)+1), make([]int, len(s.Events)+1)
	for at := range s.Text.All() {
		e := s.Assigned[at.Index]
		if speaker := s.Text.ShownSpeaker(at.Step); speaker != "" {
			speakers[e].add(speaker)
		}
		if s.Text.IsActivity(at.Step) {
			activities[e]++
		}
	}
	for e := range s.Events {
		event := &s.Events[e]
		if event.Activity = 2*activities[e+1] > event.Steps; speakers[e+1].counts != nil {
			event.Speaker = speakers[e+1].ranked()[0].Word
		}
	}
}

func (s *Script) meanConfidence() {
	for i, e := range s.Assigned {
		switch {
		case e == None:
		case s.Confidence == nil:
			s.Events[e-1].Confidence = math.NaN()
		default:
			s.Events[e-1].Confidence += s.Confidence[i]
		}
	}
	for e, event := range s.Events {
		s.Events[e].Confidence /= float64(event.Steps)
	}
}

// Renumber numbers the labels in use from 1, in their order, and leaves None as
// it is. It also returns the old label of each new one.
func Renumber(labels []int) (renumbered, old []int) {
	old = slices.Compact(slices.Sorted(slices.Values(labels)))
	old = slices.DeleteFunc(old, func(label int) bool { return label == None })
	renumbered = make([]int, len(labels))
	for i, label := range labels {
		if k, found := slices.BinarySearch(old, label); found {
			renumbered[i] = k + 1
		}
	}
	return renumbered, old
}

// InOrder is [Renumber] in the order that the ESDs bear out best.
func InOrder(t *text.Text, labels []int) (renumbered, old []int) {
	renumbered, kept := Renumber(labels)
	number := make([]int, len(kept)+1)
	for place, e := range ordering.Count(text.ByESD(t, renumbered), len(kept)).Best() {
		number[e], old = place+1, append(old, kept[e-1])
	}
	for i, e := range renumbered {
		renumbered[i] = number[e]
	}
	return renumbered, old
}

// Constrain renumbers events so that each follows those that are before it, and
// otherwise keeps their order. It also returns before by the new numbers, or nil
// if that says no less than they do.
func Constrain(events []int, before func(a, b int) bool) (renumbered []int, partial [][]bool) {
	n := slices.Max(events)
	open, waiting, number := upTo(n + 1)[1:], make([]int, n+1), make([]int, n+1)
	release := func(a, by int) {
		for _, b := range open {
			if a != b && before(a, b) {
				waiting[b] -= by
			}
		}
	}
	for _, a := range open {
		release(a, -1)
	}
	var order []int
	for len(open) > 0 {
		// Where before has a cycle, no event is left that waits for none.
		next := slices.MinFunc(open, func(a, b int) int { return waiting[a] - waiting[b] })
		open, order = slices.DeleteFunc(open, func(e int) bool { return e == next }), append(order, next)
		number[next] = len(order)
		release(next, 1)
	}
	partial, total := numeric.Square[bool](n), true
	for i, a := range order {
		for j, b := range order {
			partial[i][j] = a != b && before(a, b)
			total = total && partial[i][j] == (i < j)
		}
	}
	for _, e := range events {
		renumbered = append(renumbered, number[e])
	}
	if total {
		return renumbered, nil
	}
	return renumbered, partial
}

func cloneRows[T any](rows [][]T) [][]T {
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i] = slices.Clone(row)
	}
	return rows
}
