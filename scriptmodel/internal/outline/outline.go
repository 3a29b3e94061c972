// Package outline reduces a learned script to a graph that a reader can follow.
// Pictures and exported graphs share it, so that they show the same thing.
package outline

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	// OptionalBelow is the share of write-ups under which an event is optional.
	OptionalBelow = 0.5
	// rareBelow is the share under which it is left out of the flow.
	rareBelow = 0.1
	// An outline has at least minFlow events in its flow, if there are so many,
	// and at most maxFlow.
	minFlow, maxFlow = 5, 40
	// freeFrom is the flexibility from which a result prints an event as "free".
	freeFrom = 0.15
	// A participant is named if castFrom of the event's steps mention it.
	castFrom = 0.2
	maxCast  = 3
)

// An Outline is a script as a graph without cycles.
type Outline struct {
	// Nodes holds every event, in the script's order.
	Nodes []Node
	// Arrows joins the events that are not rare, in order of From and then To.
	// None follows from the others.
	Arrows []Arrow
	// ESDs counts the write-ups.
	ESDs int
}

// A Node is an event.
type Node struct {
	Event int
	Name  string
	// Share is the part of the write-ups that have the event.
	Share float64
	// Participants names the commonest few.
	Participants []string
	// Optional events are in fewer than half of the write-ups. Rare events are
	// in too few to place, and have no arrows. Free events often change places
	// with others.
	Optional, Rare, Free bool
}

// An Arrow says that event From comes before event To, which has a higher number.
type Arrow struct {
	From, To int
	// Probability is that of this order in a write-up with both.
	Probability float64
}

// Of returns the outline of a result.
func Of(r *scriptmodel.Result) Outline {
	o := Outline{ESDs: len(r.Corpus().ESDs)}
	events := r.Events()
	flexibility := events.Col("flexibility").Float()
	for e, name := range events.Col("name").Records() {
		o.Nodes = append(o.Nodes, Node{Event: e + 1, Name: name, Free: flexibility[e] >= freeFrom})
	}
	// Inversions has one row for each event of each write-up.
	for _, event := range table.Ints(r.Inversions(), "event") {
		o.Nodes[event-1].Share++
	}
	for e := range o.Nodes {
		node := &o.Nodes[e]
		node.Share /= float64(o.ESDs)
		node.Optional = node.Share < OptionalBelow
	}
	o.markRare()
	o.addCast(r)
	o.connect(r)
	return o
}

func (o *Outline) markRare() {
	commonest := slices.Clone(o.Nodes)
	slices.SortStableFunc(commonest, func(a, b Node) int { return cmp.Compare(b.Share, a.Share) })
	for rank, node := range commonest {
		o.Nodes[node.Event-1].Rare = rank >= maxFlow || rank >= minFlow && node.Share < rareBelow
	}
}

func (o *Outline) addCast(r *scriptmodel.Result) {
	cast := r.Cast()
	names, shares := cast.Col("participant_name").Records(), cast.Col("share").Float()
	for row, event := range table.Ints(cast, "event") {
		if node := &o.Nodes[event-1]; shares[row] >= castFrom && len(node.Participants) < maxCast {
			node.Participants = append(node.Participants, names[row])
		}
	}
}
