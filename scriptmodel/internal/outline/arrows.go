package outline

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	// Two events come in either order if the script's order has a probability
	// under firmFrom, and about minReversals write-ups or more reverse it.
	firmFrom     = 0.75
	minReversals = 1.5
)

// A relation holds, for each event, a bit for each later event of the flow.
type relation []uint64

// connect orders as many pairs of events as it can, the best attested first,
// without implying an order for a pair that comes in either order.
func (o *Outline) connect(r *scriptmodel.Result) {
	var flow []int
	for _, node := range o.Nodes {
		if !node.Rare {
			flow = append(flow, node.Event)
		}
	}
	type pair struct {
		a, b                  int
		probability, evidence float64
	}
	var pairs []pair
	either := make(relation, len(flow))
	precedence := r.Precedence()
	after, probability, esds := table.Ints(precedence, "after"), precedence.Col("probability").Float(), precedence.Col("esds").Float()
	for row, before := range table.Ints(precedence, "before") {
		a, b, p := slices.Index(flow, before), slices.Index(flow, after[row]), probability[row]
		switch {
		case a < 0 || b < a:
		case p < firmFrom && (1-p)*esds[row] >= minReversals || !r.Before(before, after[row]):
			either[a] |= 1 << b
			o.Nodes[before-1].Free, o.Nodes[after[row]-1].Free = true, true
		case p >= 0.5:
			pairs = append(pairs, pair{a, b, p, (p - 0.5) * (esds[row] + 1)})
		}
	}

	slices.SortStableFunc(pairs, func(x, y pair) int { return cmp.Compare(y.evidence, x.evidence) })
	order := make(relation, len(flow))
	for _, p := range pairs {
		if wider := order.with(p.a, p.b); !wider.overlaps(either) {
			order = wider
		}
	}
	for _, p := range pairs {
		if order.direct(p.a, p.b) {
			o.Arrows = append(o.Arrows, Arrow{flow[p.a], flow[p.b], p.probability})
		}
	}
	slices.SortFunc(o.Arrows, func(x, y Arrow) int { return cmp.Or(x.From-y.From, x.To-y.To) })
}

func (r relation) has(a, b int) bool { return r[a]&(1<<b) != 0 }

// with returns a transitive relation with one more pair, and all that follows.
func (r relation) with(a, b int) relation {
	wider := slices.Clone(r)
	for e := range r {
		if e == a || r.has(e, a) {
			wider[e] |= 1<<b | r[b]
		}
	}
	return wider
}

func (r relation) overlaps(other relation) bool {
	for e := range r {
		if r[e]&other[e] != 0 {
			return true
		}
	}
	return false
}

// direct reports whether a precedes b with no event between them.
func (r relation) direct(a, b int) bool {
	for between := range r {
		if r.has(a, between) && r.has(between, b) {
			return false
		}
	}
	return r.has(a, b)
}
