package script

import (
	"cmp"
	"maps"
	"slices"
)

// A Kind says what an arrow means, beyond that write-ups go its way.
type Kind string

// The kinds of arrow, by the names that tables and files give them.
const (
	// Then is a plain succession.
	Then Kind = "then"
	// EitherOrder joins two events that write-ups have both of, in either order.
	EitherOrder Kind = "either order"
	// OneOrTheOther is a branch: write-ups that take it do without another.
	OneOrTheOther Kind = "one or the other"
	// Again leads back to an event that the write-up has had.
	Again Kind = "again"
)

// OptionalBelow is the share of write-ups under which an event is optional.
const OptionalBelow = 0.5

// A Graph shows the ways that write-ups take through a script. It may branch and loop.
type Graph struct {
	// Nodes holds every event, in the script's order.
	Nodes []Node
	// Arrows is sorted by From and then To.
	Arrows []Arrow
	routes *routes
}

// A Node is an event's place in the graph.
type Node struct {
	Event int
	Name  string
	// Share is the part of the write-ups that have the event.
	Share float64
	// Participants names the commonest few.
	Participants []string
	// Optional events are in fewer than half of the write-ups. Rare events are in
	// too few to place, and have no arrows. Free events are those of that
	// [Strictness]. Repeated events often come twice in a row, in the same words.
	Optional, Rare, Free, Repeated bool
	// Instead lists the events that write-ups have in its place, at a fork.
	Instead []int
}

// An Arrow says that write-ups go from one event directly to another, with at
// most steps of no event between.
type Arrow struct {
	From, To int
	Kind     Kind
	// ESDs counts the write-ups that do, and Share is their part of those with From.
	ESDs  int
	Share float64
	// Probability is that of From first coming before To, in a write-up with both.
	Probability float64
	// Wait is the median time between the two steps in seconds, or NaN if they have no times.
	Wait float64
}

// Graph estimates the graph from the events of each write-up's steps.
func (s *Script) Graph() Graph {
	r := s.countRoutes()
	g := Graph{routes: r}
	ways := slices.SortedFunc(maps.Keys(r.follows), func(x, y way) int { return cmp.Or(x.from-y.from, x.to-y.to) })
	shown := r.shown(ways)
	ways = r.chosen(slices.DeleteFunc(ways, func(w way) bool { return w.from == w.to || !shown[w.from] || !shown[w.to] }))

	for i, event := range s.Events {
		e, share := i+1, float64(event.ESDs)/float64(len(s.Text.Corpus.ESDs))
		node := Node{Event: e, Name: event.Name, Share: share, Optional: share < OptionalBelow, Rare: !shown[e], Free: event.Order == Free, Repeated: r.common(way{e, e})}
		for _, part := range event.MainCast() {
			node.Participants = append(node.Participants, part.Name)
		}
		g.Nodes = append(g.Nodes, node)
	}
	for _, w := range ways {
		if w.to == border {
			continue
		}
		rivals, node := r.rivals(w, ways), &g.Nodes[w.to-1]
		node.Instead = slices.Compact(slices.Sorted(slices.Values(append(node.Instead, rivals...))))
		if n := r.follows[w]; w.from != border {
			g.Arrows = append(g.Arrows, Arrow{w.from, w.to, r.kind(w, rivals), n, float64(n) / float64(r.having(w.from)), s.Precedes(w.from, w.to), r.medianWait(w)})
		}
	}
	return g
}

// Exclusive reports whether write-ups have one event or the other, and not both:
// that is beyond chance, or the two lie on different branches of a fork.
func (g Graph) Exclusive(a, b int) bool {
	if !g.routes.apart(a, b) {
		return false
	}
	return g.routes.exclusive(a, b) || slices.ContainsFunc(g.Nodes, func(branch Node) bool {
		return slices.ContainsFunc(branch.Instead, func(other int) bool { return g.routes.within(a, branch.Event) && g.routes.within(b, other) })
	})
}

// Relation says how event a stands to event b, however far apart they are.
func (g Graph) Relation(a, b int) string {
	switch p := g.routes.Precedes(a, b); {
	case g.Exclusive(a, b):
		return string(OneOrTheOther)
	case g.routes.EitherOrder(a, b):
		return string(EitherOrder)
	case p > 0.5 || p == 0.5 && a < b:
		return "before"
	}
	return "after"
}
