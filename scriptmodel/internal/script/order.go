package script

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
)

// Before reports whether event a comes before event b in the script.
func (s *Script) Before(a, b int) bool {
	if min(a, b) < 1 || max(a, b) > len(s.Events) {
		return false
	}
	if s.PartialOrder != nil {
		return s.PartialOrder[a-1][b-1]
	}
	return a < b
}

// Precedes is the probability that event a comes before event b in a new ESD with both.
func (s *Script) Precedes(a, b int) float64 { return s.tally.Precedes(a, b) }

// TimesBefore counts the ESDs in which event a first occurs before event b does.
func (s *Script) TimesBefore(a, b int) int { return int(s.tally.Before[a][b]) }

// Together counts the ESDs that have both of two events.
func (s *Script) Together(a, b int) int { return int(s.tally.Together(a, b)) }

// An Inversion counts the later events of the script that first occur before an event does.
type Inversion struct{ Event, Count int }

// Inversions returns those of each event in one ESD's sequence, in the script's order.
func Inversions(sequence []int) []Inversion {
	first := ordering.FirstOccurrences(sequence)
	var all []Inversion
	for _, e := range slices.Sorted(slices.Values(first)) {
		all = append(all, Inversion{e, inversions(first, slices.Index(first, e))})
	}
	return all
}

// flexibility counts an ESD as one observation, since its pairs are not independent.
func (s *Script) flexibility(e int) Interval {
	t, against, meetings := s.tally, 0.0, 0.0
	for other := range t.Steps {
		meetings += t.Together(e, other)
		if s.Before(e, other) {
			against += t.Before[other][e]
		} else if s.Before(other, e) {
			against += t.Before[e][other]
		}
	}
	if meetings == 0 {
		return NoInterval()
	}
	share, esds := against/meetings, t.ESDs[e]
	flexible := Proportion(share*esds+jeffreys, (1-share)*esds+jeffreys)
	// The posterior mean would make every rare event look flexible.
	return Interval{share, flexible.Low, flexible.High}.Widened()
}

// Two events come in either order if so many ESDs, and so large a share of
// those with both, have each order. One ESD alone may be a slip.
const eitherESDs, eitherShare = 2, 0.25

// EitherOrder reports whether the ESDs have two events in both orders.
func (s *Script) EitherOrder(a, b int) bool {
	fewer := min(s.TimesBefore(a, b), s.TimesBefore(b, a))
	return fewer >= eitherESDs && float64(fewer) >= eitherShare*float64(s.Together(a, b))
}

// A Strictness says in a word how firmly an event keeps its place.
type Strictness string

const (
	// Free events come in either order with an event that they often meet.
	Free Strictness = "free"
	// Loose events are out of order now and then.
	Loose Strictness = "loose"
	// Fixed events seldom or never are.
	Fixed Strictness = "fixed"
	// Unknown is said of an event that one ESD has, or that meets no other.
	Unknown Strictness = "unknown"
)

const (
	// oftenMet is the least share of an event's ESDs that have a partner which frees it.
	oftenMet = 0.25
	// looseFrom is the least flexibility of a loose event.
	looseFrom = 0.05
)

func (s *Script) strictness(e int) Strictness {
	event := s.Events[e-1]
	if event.ESDs < 2 || math.IsNaN(event.Flexibility.Value) {
		return Unknown
	}
	for other := 1; other <= len(s.Events); other++ {
		if s.EitherOrder(e, other) && float64(s.Together(e, other)) >= oftenMet*float64(event.ESDs) {
			return Free
		}
	}
	if event.Flexibility.Value >= looseFrom {
		return Loose
	}
	return Fixed
}

// inversions counts the higher events before the i-th of a sequence.
func inversions(sequence []int, i int) int { return countAbove(sequence[:i], sequence[i]) }

func countAbove(events []int, e int) int {
	n := 0
	for _, other := range events {
		if other > e {
			n++
		}
	}
	return n
}
