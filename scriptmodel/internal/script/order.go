package script

import "slices"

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
func (s *Script) Precedes(a, b int) float64 { return s.tally.precedes(a-1, b-1) }

// TimesBefore counts the ESDs in which event a first occurs before event b does.
func (s *Script) TimesBefore(a, b int) int { return s.tally.before[a-1][b-1] }

// Together counts the ESDs that have both of two events.
func (s *Script) Together(a, b int) int { return s.TimesBefore(a, b) + s.TimesBefore(b, a) }

// An Inversion counts the later events of the script that first occur before an event does.
type Inversion struct{ Event, Count int }

// Inversions returns those of each event in one ESD's sequence, in the script's order.
func Inversions(sequence []int) []Inversion {
	first := firstOccurrences(sequence)
	var all []Inversion
	for _, e := range slices.Sorted(slices.Values(first)) {
		all = append(all, Inversion{e, inversions(first, slices.Index(first, e))})
	}
	return all
}

// flexibility counts an ESD as one observation, since its pairs are not independent.
func (s *Script) flexibility(e int) Interval {
	t, against, meetings := s.tally, 0, 0
	for other := range t.steps {
		meetings += t.before[e][other] + t.before[other][e]
		if s.Before(e+1, other+1) {
			against += t.before[other][e]
		} else if s.Before(other+1, e+1) {
			against += t.before[e][other]
		}
	}
	if meetings == 0 {
		return NoInterval()
	}
	share, esds := float64(against)/float64(meetings), float64(t.esds[e])
	flexible := Proportion(share*esds+jeffreys, (1-share)*esds+jeffreys)
	// The posterior mean would make every rare event look flexible.
	return Interval{share, flexible.Low, flexible.High}.Widened()
}

// The least flexibility of a free event, and of a loose one.
const freeOrder, looseOrder = 0.15, 0.05

// Strictness says in a word how firmly an event keeps its place: "fixed", "loose" or "free".
func (e Event) Strictness() string {
	switch {
	case e.Flexibility.Value >= freeOrder:
		return "free"
	case e.Flexibility.Value >= looseOrder:
		return "loose"
	}
	return "fixed"
}
