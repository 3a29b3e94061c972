package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A slot is a card with its place on the page.
type slot struct {
	card
	layer int
	// x is the card's middle.
	x, top, height vg.Length
	// above holds the slots of higher layers that an arrow joins it to.
	above []*slot
	// branch marks an event that stands in place of a higher one.
	branch bool
}

func (s *slot) left() vg.Length   { return s.x - s.width/2 }
func (s *slot) right() vg.Length  { return s.x + s.width/2 }
func (s *slot) middle() vg.Length { return s.top + s.height/2 }
func (s *slot) bottom() vg.Length { return s.top + s.height }

// layers holds the rows of a graph's cards, from the top and from the left.
// Only events of different branches share a row, so a list is one column.
type layers [][]*slot

// abreast is the most cards in one row.
func (l layers) abreast() int {
	most := 0
	for _, layer := range l {
		most = max(most, len(layer))
	}
	return most
}

const (
	// slotGap has room for an arrow to pass between two cards.
	slotGap vg.Length = 26
	// arrowRoom is the room between layers, and branchRoom that where arrows go sideways.
	arrowRoom  vg.Length = 21
	branchRoom vg.Length = 32
)

// A format is a way to set the cards.
type format struct {
	abreast int
	// A compact graph has no participants, and tight lanes, so that it fits a page's column.
	compact bool
}

// arrange places the cards, and returns their slots by event too.
func arrange(g script.Graph, cards []card, format format) (layers, map[int]*slot) {
	var l layers
	var placed []*slot
	slots, joined := map[int]*slot{}, joins(g)
	for _, c := range cards {
		s := &slot{card: c}
		for _, earlier := range placed {
			events := min(earlier.Event, s.Event) > 0
			s.branch = s.branch || events && g.Exclusive(earlier.Event, s.Event)
			if joined(earlier.Event, s.Event) {
				s.above = append(s.above, earlier)
			} else if events && beside(g, earlier.Node, s.Node) {
				continue
			}
			s.layer = max(s.layer, earlier.layer+1)
		}
		for s.layer < len(l) && len(l[s.layer]) == format.abreast {
			s.layer++
		}
		if s.layer == len(l) {
			l = append(l, nil)
		}
		l[s.layer], placed, slots[s.Event] = append(l[s.layer], s), append(placed, s), s
	}
	l.measure()
	return l, slots
}

// beside reports whether two events may share a row, if no arrows lead from one to
// the other. The optional turns of a conversation, or activities of a log, have little order beyond their arrows.
func beside(g script.Graph, a, b script.Node) bool {
	return (a.Speaker != "" || a.Activity) && (a.Optional || b.Optional) || g.Exclusive(a.Event, b.Event)
}

// joins tells whether there is an arrow between two events, either way.
func joins(g script.Graph) func(a, b int) bool {
	arrows := map[[2]int]bool{}
	for _, a := range slices.Concat(g.Arrows, g.Borders) {
		arrows[[2]int{a.From, a.To}] = true
	}
	return func(a, b int) bool { return arrows[[2]int{a, b}] || arrows[[2]int{b, a}] }
}

// depthFirst lists the events that are not rare. They keep the script's
// order, but a branch is followed to its end before the next is begun.
func depthFirst(g script.Graph) []script.Node {
	joined := joins(g)
	waiting := afterParents(g)
	var listed []script.Node
	for len(waiting) > 0 {
		next, latestParent := 0, -1
		for i, n := range waiting {
			if slices.ContainsFunc(waiting[:i], func(earlier script.Node) bool {
				return joined(earlier.Event, n.Event) || !beside(g, earlier, n)
			}) {
				continue
			}
			for place, parent := range listed {
				if place > latestParent && joined(parent.Event, n.Event) {
					next, latestParent = i, place
				}
			}
		}
		listed = append(listed, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return listed
}

// afterParents lists the drawn events in the script's order, except that each waits for one that leads to it.
func afterParents(g script.Graph) (listed []script.Node) {
	waiting, reached, arrows := g.Drawn(), map[int]bool{}, slices.Concat(g.Borders, g.Arrows)
	for last := script.Start; len(waiting) > 0; last = listed[len(listed)-1].Event {
		for _, a := range arrows {
			reached[a.To] = reached[a.To] || a.From == last
		}
		next := max(slices.IndexFunc(waiting, func(n script.Node) bool { return reached[n.Event] }), 0)
		listed = append(listed, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return listed
}

// measure puts each slot as nearly under those that lead to it as its layer has
// room for. A usual event alone in its layer returns to x = 0, unless it is on a branch.
func (l layers) measure() {
	var y vg.Length
	for _, layer := range l {
		var height, room vg.Length
		for _, s := range layer {
			height = max(height, s.card.height())
			if len(layer) > 1 || s.branch || s.Optional {
				s.x = s.underParents()
			}
		}
		slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Compare(a.x, b.x) })
		separate(layer, l.abreast())
		for _, s := range layer {
			room = max(room, s.roomAbove())
		}
		for _, s := range layer {
			s.top, s.height = y+room, height
		}
		y += room + height
	}
}

// underParents is the mean place of the slots above, of which the near ones count most.
func (s *slot) underParents() vg.Length {
	var sum, weights vg.Length
	for _, other := range s.above {
		weight := 1 / vg.Length((s.layer-other.layer)*(s.layer-other.layer))
		sum, weights = sum+weight*other.x, weights+weight
	}
	return sum / cmp.Or(weights, 1)
}

func (s *slot) roomAbove() vg.Length {
	if s.layer == 0 {
		return 0
	}
	room := arrowRoom
	for _, other := range s.above {
		if across := abs(other.x - s.x); across > 1 {
			room = max(room, branchRoom, min(across/10, 2*branchRoom))
		}
	}
	return room
}

func abs(x vg.Length) vg.Length { return max(x, -x) }

// separate moves overlapping slots apart by the least squared distance, by
// pooling neighbours into blocks that move as one. They stay within so many columns.
func separate(layer []*slot, columns int) {
	type block struct {
		first      int
		sum, count vg.Length
	}
	var blocks []block
	pitch := layer[0].width + slotGap
	for i, s := range layer {
		b := block{i, s.x - pitch*vg.Length(i), 1}
		for n := len(blocks) - 1; n >= 0 && blocks[n].sum/blocks[n].count > b.sum/b.count; n-- {
			b, blocks = block{blocks[n].first, blocks[n].sum + b.sum, blocks[n].count + b.count}, blocks[:n]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		// Keeping to half columns lines up the gaps, so that long arrows can use them.
		start := pitch / 2 * vg.Length(math.Round(float64(b.sum/b.count/(pitch/2))))
		edge := pitch * vg.Length(columns-1) / 2
		start = min(max(start, -edge), edge-pitch*vg.Length(len(layer)-1))
		for i := b.first; i < b.first+int(b.count); i++ {
			layer[i].x = start + pitch*vg.Length(i)
		}
	}
}
