package script

import (
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// border is the event before an ESD's first and after its last. It takes the
// number of [None], whose steps a route leaves out.
const border = None

// A way leads from one event directly to another.
type way struct{ from, to int }

// routes counts the ways that ESDs take through the events.
type routes struct {
	*Script
	level
	// A way leads to its own start where a step is repeated.
	traffic map[way]*traffic
	// travelled counts the ESDs that have any event.
	travelled int
}

// traffic counts ESDs, so that one that loops many times weighs no more than another.
type traffic struct {
	// Of the esds that take a way, returns had been at its end already when they first took it.
	esds, returns int
	// waits holds the seconds that each passage took, where the steps have times.
	waits []float64
	// latest is the number, from 1, of the last ESD that was counted.
	latest int
}

// countRoutes passes over the events that are not kept, unless kept is nil.
func (s *Script) countRoutes(kept []bool) *routes {
	r := &routes{Script: s, traffic: map[way]*traffic{}}
	lastIn := make([]int, len(s.Events)+1) // the number of the last ESD with each event
	for d, sequence := range s.Sequences() {
		steps, at, last := s.Text.Corpus.ESDs[d].Steps, border, &corpus.Step{}
		for i, e := range sequence {
			if e == None || kept != nil && !kept[e] {
				continue
			}
			// An event that goes on in other words is told in parts, and not repeated.
			t := r.on(way{at, e})
			if t.latest <= d && (e != at || strings.EqualFold(steps[i].Text, last.Text)) {
				if t.esds, t.latest = t.esds+1, d+1; lastIn[e] > d {
					t.returns++
				}
			}
			if kept == nil && !last.Time.IsZero() && !steps[i].Time.IsZero() {
				t.waits = append(t.waits, steps[i].Time.Sub(last.Time).Seconds())
			}
			at, last, lastIn[e] = e, &steps[i], d+1
		}
		if at != border {
			r.travelled++
			r.on(way{at, border}).esds++
		}
	}
	return r
}

func (r *routes) on(w way) *traffic {
	t := r.traffic[w]
	if t == nil {
		t = &traffic{}
		r.traffic[w] = t
	}
	return t
}

// follows counts the ESDs that take a way.
func (r *routes) follows(w way) int {
	if t := r.traffic[w]; t != nil {
		return t.esds
	}
	return 0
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
	waits := slices.Sorted(slices.Values(r.traffic[w].waits))
	if len(waits) == 0 {
		return math.NaN()
	}
	return (waits[(len(waits)-1)/2] + waits[len(waits)/2]) / 2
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
	return r.exclusive(a, b) || r.apart(a, b) && r.follows(way{from, a})*r.follows(way{from, b}) >= expectedAtFork*r.having(from)
}
