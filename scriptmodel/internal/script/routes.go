package script

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// border is the event before an ESD's first and after its last. It takes the
// number of [None], whose steps a route leaves out.
const border = None

// A way leads from one event directly to another.
type way struct{ from, to int }

// routes counts the ways that ESDs take through the events. Each count is of
// ESDs, so that one that loops many times weighs no more than another.
type routes struct {
	*Script
	// follows take a way, which leads to its own start where a step is repeated.
	// Of those, returns had been at its end already when they first took it.
	follows, returns map[way]int
	// waits holds the time that each passage took, where the steps have times.
	waits map[way][]time.Duration
	// travelled counts the ESDs that have any event.
	travelled int
}

func (s *Script) countRoutes() *routes {
	r := &routes{Script: s, follows: map[way]int{}, returns: map[way]int{}, waits: map[way][]time.Duration{}}
	for d, sequence := range s.Sequences() {
		r.add(sequence, s.Text.Corpus.ESDs[d].Steps)
	}
	return r
}

func (r *routes) add(sequence []int, steps []corpus.Step) {
	at, last, taken := border, corpus.Step{}, map[way]bool{}
	for i, e := range sequence {
		if e == None {
			continue
		}
		// An event that goes on in other words is told in parts, and not repeated.
		if w := (way{at, e}); !taken[w] && (e != at || strings.EqualFold(steps[i].Text, last.Text)) {
			taken[w] = true
			r.follows[w]++
			if slices.Contains(sequence[:i], e) {
				r.returns[w]++
			}
		}
		if !last.Time.IsZero() && !steps[i].Time.IsZero() {
			r.waits[way{at, e}] = append(r.waits[way{at, e}], steps[i].Time.Sub(last.Time))
		}
		at, last = e, steps[i]
	}
	if at != border {
		r.travelled++
		r.follows[way{at, border}]++
	}
}

// having counts the ESDs that have an event.
func (r *routes) having(e int) int {
	if e == border {
		return r.travelled
	}
	return r.Events[e-1].ESDs
}

// medianWait is NaN if no passage has a time.
func (r *routes) medianWait(w way) float64 {
	waits := slices.Sorted(slices.Values(r.waits[w]))
	if len(waits) == 0 {
		return math.NaN()
	}
	return (waits[(len(waits)-1)/2].Seconds() + waits[len(waits)/2].Seconds()) / 2
}

const (
	// apartBelow is the part of the rarer event's write-ups that may have the
	// other too, while the two count as kept apart. It allows for wrong labels.
	apartBelow = 0.1
	// Events that are kept apart are alternatives if chance alone would have put
	// them together in so many write-ups. At 3 it fails to about one time in
	// twenty. Two ways out of one event need less, as the fork is evidence too.
	expectedAnywhere, expectedAtFork = 3, 1
)

func (r *routes) apart(a, b int) bool {
	return a != b && float64(r.Together(a, b)) <= apartBelow*float64(min(r.having(a), r.having(b)))
}

// within reports whether nearly all write-ups with one event have another too.
func (r *routes) within(a, b int) bool {
	return a == b || float64(r.Together(a, b)) >= (1-apartBelow)*float64(r.having(a))
}

// exclusive reports whether write-ups have a or b and not both, beyond chance.
func (r *routes) exclusive(a, b int) bool {
	return r.apart(a, b) && r.having(a)*r.having(b) >= expectedAnywhere*r.having(border)
}

// forks reports whether write-ups go on from an event to a or to b, and not to both.
func (r *routes) forks(from, a, b int) bool {
	return r.exclusive(a, b) || r.apart(a, b) && r.follows[way{from, a}]*r.follows[way{from, b}] >= expectedAtFork*r.having(from)
}
