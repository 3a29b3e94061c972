package script

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// branchesOrLoops reports whether the graph has what a Mallows model cannot tell.
func (s *Script) branchesOrLoops() bool {
	g := s.Graph()
	return slices.ContainsFunc(g.Nodes, func(n Node) bool { return len(n.Instead) > 0 }) ||
		slices.ContainsFunc(g.Arrows, func(a Arrow) bool { return a.Kind == Again })
}

// walk draws the events of an ESD. Unlike a prediction it makes no allowance for
// the unexpected: it goes only where some ESD went, and keeps to its branches.
func (m *orderModel) walk(rng *rand.Rand) (events []int) {
	h, barred := m.start(), []int{}
	for len(events) < corpus.MaxStepsPerESD {
		p := make([]float64, m.end()+1)
		m.addFollowing(p, h, m.follows[h.last])
		floats.Mul(p, h.factors)
		for _, e := range barred {
			p[e] = 0
		}
		if len(events) == 0 {
			p[m.end()] = 0
		}
		if floats.Sum(p) == 0 {
			break
		}
		e := int(distuv.NewCategorical(p, rng).Rand())
		if e == m.end() {
			break
		}
		if !h.seen[e] {
			barred = append(barred, m.rivals[e]...)
		}
		h, events = m.after(h, e), append(events, e)
	}
	return events
}
