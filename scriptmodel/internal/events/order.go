package events

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
)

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
		if e == ordering.Edge {
			return float64(m.features.NumESDs())
		}
		return max(m.events[e].steps, 1)
	}
	for a := range n {
		for b := range n {
			lift := math.Log((max(m.Order.Next[a][b]-1, 0)*all/size(b) + successionPrior) / (size(a) + successionPrior))
			l.following[a][b], l.preceding[b][a] = lift, lift
		}
	}
	return l
}
