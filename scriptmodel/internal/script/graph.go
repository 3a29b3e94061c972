package script

import (
	"cmp"
	"maps"
	"math"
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

// Start and End stand for an event in [Graph.Borders].
const (
	Start = -1
	End   = -2
)

// A Graph shows the ways that write-ups take through a script. It may branch
// and loop. Its slices are shared, and for reading.
type Graph struct {
	// Nodes holds every event, in the script's order.
	Nodes []Node
	// Arrows is sorted by From and then To.
	Arrows []Arrow
	// Borders holds the arrows from [Start] and to [End], of the kind [Then].
	Borders []Arrow
	// Detail is the level that the graph was made for.
	Detail int
	routes *routes
	// forks pairs the first events of two branches.
	forks [][2]int
}

// A Node is an event's place in the graph.
type Node struct {
	Event int
	Name  string
	// Speaker is empty outside conversations, and Activity marks an exact name, such as a tool's.
	Speaker  string
	Activity bool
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
	// Wait is the median time between the two steps in seconds, or NaN if they have no
	// times. Only [Script.Graph] has it.
	Wait float64
}

// Graph estimates the graph from the events of each write-up's steps. It has the
// common ways and the branches, and not the faint arrows that only hold a picture together.
func (s *Script) Graph() Graph {
	g := s.graphAt(TableDetail)
	if !s.WithoutFaintArrows {
		return g
	}
	g.Arrows = slices.DeleteFunc(slices.Clone(g.Arrows), func(a Arrow) bool {
		return !g.routes.common(way{a.From, a.To}) && a.Share <= 0.5 && a.Kind != OneOrTheOther
	})
	return g
}

func (s *Script) graphAt(detail int) Graph {
	type level int
	return Memo(s, level(detail), func() Graph { return s.newGraph(detail) })
}

func (r *routes) ways() []way {
	return slices.SortedFunc(maps.Keys(r.traffic), func(x, y way) int { return cmp.Or(x.from-y.from, x.to-y.to) })
}

func (s *Script) newGraph(detail int) Graph {
	direct := *Memo(s, "routes", func() *routes { return s.countRoutes(nil) })
	direct.level = levelOf(max(detail, TableDetail))
	r, shown := &direct, direct.shown(direct.ways())
	if detail == MostDetail || !slices.Contains(shown[1:], true) {
		shown = slices.Repeat([]bool{true}, len(shown))
	}
	if shown = s.keepCommonest(shown, levelOf(detail).mostEvents); detail < TableDetail {
		r = s.countRoutes(shown)
		r.level = levelOf(detail)
	}
	ways := r.chosen(slices.DeleteFunc(r.ways(), func(w way) bool { return w.from == w.to || !shown[w.from] || !shown[w.to] }))

	g := Graph{routes: r, Detail: detail}
	for i, event := range s.Events {
		e, share := i+1, float64(event.ESDs)/float64(len(s.Text.Corpus.ESDs))
		g.Nodes = append(g.Nodes, Node{
			Event: e, Name: event.Name, Speaker: event.Speaker, Activity: event.Activity, Share: share, Participants: event.CastNames(),
			Optional: share < OptionalBelow, Rare: !shown[e], Free: event.Order == Free, Repeated: direct.common(way{e, e}),
		})
	}
	for _, w := range ways {
		a := Arrow{From: cmp.Or(w.from, Start), To: cmp.Or(w.to, End), Kind: Then, ESDs: r.follows(w), Wait: math.NaN()}
		a.Share = float64(a.ESDs) / float64(r.having(w.from))
		var rivals []int
		if w.to != border {
			node := &g.Nodes[w.to-1]
			rivals = r.rivals(w, ways)
			node.Instead = slices.Compact(slices.Sorted(slices.Values(append(node.Instead, rivals...))))
			for _, rival := range rivals {
				g.forks = append(g.forks, [2]int{w.to, rival})
			}
		}
		if w.from == border || w.to == border {
			g.Borders = append(g.Borders, a)
			continue
		}
		if a.Kind, a.Probability = r.kind(w, rivals), s.Precedes(w.from, w.to); detail == TableDetail {
			a.Wait = r.medianWait(w)
		}
		g.Arrows = append(g.Arrows, a)
	}
	return g
}

// Exclusive reports whether write-ups have one event or the other, and not both:
// that is beyond chance, or the two lie on different branches of a fork.
func (g Graph) Exclusive(a, b int) bool {
	if !g.routes.apart(a, b) {
		return false
	}
	return g.routes.exclusive(a, b) || slices.ContainsFunc(g.forks, func(fork [2]int) bool {
		return g.routes.within(a, fork[0]) && g.routes.within(b, fork[1])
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
