package events

import (
	"math"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// edge stands for the start and the end of a write-up in the counts of successions.
const edge = None

// order counts how the events stand in the write-ups.
type order struct {
	// next[a][b] counts the times that b directly follows a.
	next [][]float64
	// before[a][b] counts the write-ups in which a first occurs before b does.
	before [][]float64
	lifts  func() *lifts
}

func (m *Model) countOrder() {
	n := len(m.events)
	m.order = order{numeric.Square[float64](n), numeric.Square[float64](n), sync.OnceValue(m.findLifts)}
	var seen []int
	for d := range m.features.NumESDs() {
		previous := edge
		seen = seen[:0]
		for _, e := range m.labels.Events[m.features.Starts[d]:m.features.Starts[d+1]] {
			if e == None {
				continue
			}
			m.next[previous][e]++
			if previous = e; !slices.Contains(seen, e) {
				for _, earlier := range seen {
					m.before[earlier][e]++
				}
				m.events[e].esds++
				seen = append(seen, e)
			}
		}
		m.next[previous][edge]++
	}
}

// Before counts the write-ups in which event a first occurs before b does.
func (m *Model) Before(a, b int) float64 { return m.before[a][b] }

// lifts are what a step says of its neighbours' events.
type lifts struct {
	// Row a of following has the log of how much likelier each event is directly after
	// a than anywhere, and of preceding the same for directly before a.
	following, preceding [][]float64
}

// findLifts takes one off each count, which a step of the fitted text may have
// made itself.
func (m *Model) findLifts() *lifts {
	const successionPrior = 2
	n, all := len(m.events), float64(len(m.labels.Events)+m.features.NumESDs())
	l := &lifts{numeric.Square[float64](n), numeric.Square[float64](n)}
	size := func(e int) float64 {
		if e == edge {
			return float64(m.features.NumESDs())
		}
		return max(m.events[e].steps, 1)
	}
	for a := range n {
		for b := range n {
			lift := math.Log((max(m.next[a][b]-1, 0)*all/size(b) + successionPrior) / (size(a) + successionPrior))
			l.following[a][b], l.preceding[b][a] = lift, lift
		}
	}
	return l
}
