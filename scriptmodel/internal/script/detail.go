package script

import (
	"fmt"
	"slices"
)

// A picture of the graph has a level of detail from 1 to MostDetail, or
// AutoDetail for the most that is no tangle. TableDetail has all of [Script.Graph].
const (
	AutoDetail  = 0
	TableDetail = 4
	MostDetail  = 5
)

// A level says how much a graph has.
type level struct {
	// mostEvents are kept, those of the most write-ups first.
	mostEvents int
	// commonFrom is the part of an event's write-ups that must go on to another for an arrow.
	commonFrom float64
}

func levelOf(detail int) level {
	// A fifth leaves room for a fork of five ways, and 80 events are about the most
	// that a reader can follow arrows through.
	return [...]level{1: {8, 0.5}, 2: {14, 1.0 / 3}, 3: {22, 0.25}, TableDetail: {80, 0.2}, MostDetail: {100, 0.1}}[detail]
}

// CheckDetail returns an error unless detail is a level or AutoDetail.
func CheckDetail(detail int) error {
	if detail < AutoDetail || detail > MostDetail {
		return fmt.Errorf("the detail is %d: it must be from 1 to %d, or 0 to have it chosen", detail, MostDetail)
	}
	return nil
}

// A graph is a tangle if it has more events than this, or this many more arrows than events.
const tangleEvents, tangleArrows = 45, 15

// Picture returns the graph to draw. Below TableDetail it keeps the commonest
// events, and its arrows pass over the others. In a conversation turns come in all
// orders, so there it tells only what repeats and what leads back.
func (s *Script) Picture(detail int) Graph {
	if detail == AutoDetail {
		for detail = TableDetail; detail > 2; detail-- {
			if g := s.Picture(detail); len(g.Drawn()) <= tangleEvents && len(g.Arrows) <= len(g.Drawn())+tangleArrows {
				return g
			}
		}
	}
	g := s.graphAt(detail)
	if len(g.Speakers()) == 0 {
		return g
	}
	g.Nodes, g.Arrows = slices.Clone(g.Nodes), slices.Clone(g.Arrows)
	for i := range g.Nodes {
		g.Nodes[i].Free = false
	}
	for i, a := range g.Arrows {
		if a.Kind != Again {
			g.Arrows[i].Kind = Then
		}
	}
	return g
}

// Drawn lists the nodes that are not rare.
func (g Graph) Drawn() []Node {
	return slices.DeleteFunc(slices.Clone(g.Nodes), func(n Node) bool { return n.Rare })
}

// Who names the speaker, and says if the event is a call that they make and no message.
func (n Node) Who() string {
	if n.Activity && n.Speaker != "" {
		return n.Speaker + " (action)"
	}
	return n.Speaker
}

// Speakers lists each [Node.Who] of the drawn events, in the script's order.
func (g Graph) Speakers() (speakers []string) {
	for _, n := range g.Drawn() {
		if n.Speaker != "" && !slices.Contains(speakers, n.Who()) {
			speakers = append(speakers, n.Who())
		}
	}
	return speakers
}

// Hues is the number of colours that tell events apart in pictures.
const Hues = 6

// Hue numbers the colour of a node from 0: its speaker's, or else 1 if its order varies.
func (g Graph) Hue(n Node) int {
	if n.Free {
		return 1
	}
	return max(slices.Index(g.Speakers(), n.Who()), 0) % Hues
}

// AtBorders returns the shares of all write-ups that start with an event, and that end with it.
func (g Graph) AtBorders(event int) (starts, ends float64) {
	all := float64(len(g.routes.Text.Corpus.ESDs))
	return float64(g.routes.follows(way{border, event})) / all, float64(g.routes.follows(way{event, border})) / all
}

// Commonest lists at most so many events, in the script's order.
func (s *Script) Commonest(most int) []int {
	kept := s.keepCommonest(slices.Repeat([]bool{true}, len(s.Events)+1), most)
	return slices.DeleteFunc(upTo(len(kept))[1:], func(e int) bool { return !kept[e] })
}

// keepCommonest leaves so many events shown. A tool's call counts double
// among messages, since it is what gets done.
func (s *Script) keepCommonest(shown []bool, most int) []bool {
	weight := func(e int) int {
		if s.Events[e-1].Activity {
			return 2 * s.Events[e-1].ESDs
		}
		return s.Events[e-1].ESDs
	}
	events := slices.DeleteFunc(upTo(len(shown))[1:], func(e int) bool { return !shown[e] })
	slices.SortStableFunc(events, func(a, b int) int { return weight(b) - weight(a) })
	for _, e := range events[min(len(events), most):] {
		shown[e] = false
	}
	return shown
}
