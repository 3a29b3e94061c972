package plots

import (
	"cmp"
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

const (
	cardWidth  vg.Length = 176
	arrowRoom  vg.Length = 15
	branchRoom vg.Length = 26
)

// Script draws the script as a graph, from top to bottom. An arrow means
// "comes before", and events that come in either order stand side by side.
// Each event shows its participants and the share of write-ups that have it.
// Rare events are listed under the graph.
func Script(r *scriptmodel.Result) *Figure {
	if err := check("Script", r); err != nil {
		return failed(err)
	}
	o, title := outline.Of(r), cmp.Or(oneLine(r.Corpus().Name), "Script")
	if len(o.Nodes) == 0 {
		return noEvents(title)
	}
	subtitle := fmt.Sprintf("%s learned from %s. Percentages say how many write-ups have each event.", plural.Count(len(o.Nodes), "event"), plural.Count(o.ESDs, "write-up"))
	f := newFigure(title, credited(subtitle, r))
	g := newFlow(f, o)
	f.explainCards(o)
	rare := rareEvents(o)
	rows := (len(rare) + rareColumns - 1) / rareColumns
	height := g.height + 1
	if rows > 0 {
		height += rareTop + rareRow*vg.Length(rows)
	}
	return f.showing(diagram{g.width, height, func(p *pen) {
		g.paint(p)
		if rows > 0 {
			p.text(tinyText.bold(), 0, g.height+rareTop-rareRow/2, "Rarer events")
		}
		column := g.width / rareColumns
		for i, label := range rare {
			p.text(tinyText, column*vg.Length(i/rows), g.height+rareTop+rareRow*(vg.Length(i%rows)+0.5), tinyText.clip(label, column-8))
		}
	}})
}

// The list of rare events.
const (
	rareColumns           = 3
	maxRare               = 18
	rareTop     vg.Length = 22
	rareRow     vg.Length = 11
)

func rareEvents(o outline.Outline) []string {
	var labels []string
	for _, node := range o.Nodes {
		if node.Rare {
			labels = append(labels, fmt.Sprintf("%d. %s", node.Event, node.Name))
		}
	}
	if len(labels) > maxRare {
		return append(labels[:maxRare-1], fmt.Sprintf("and %d more", len(labels)-maxRare+1))
	}
	return labels
}

// A flow is the graph with its measures on the page.
type flow struct {
	figure        *Figure
	layers        layers
	cards         map[*slot]card
	tops, heights []vg.Length
	// centre is where x = 0 of the layers falls.
	width, height, centre vg.Length
}

func newFlow(f *Figure, o outline.Outline) flow {
	g := flow{figure: f, layers: arrange(o, cardWidth), cards: map[*slot]card{}, height: 1}
	for i, layer := range g.layers {
		var height vg.Length
		for _, s := range layer {
			if s.node != nil {
				g.cards[s] = newCard(*s.node)
				height = max(height, g.cards[s].height())
			}
		}
		if i > 0 {
			g.height += roomUnder(g.layers[i-1])
		}
		g.tops, g.heights = append(g.tops, g.height), append(g.heights, height)
		g.height += height
	}
	left, right := g.layers.bounds()
	g.width = max(right-left+2, minWidth)
	g.centre = (g.width - left - right) / 2
	return g
}

// roomUnder leaves more room where arrows go sideways.
func roomUnder(layer []*slot) vg.Length {
	room := arrowRoom
	for _, s := range layer {
		for _, to := range s.below {
			if across := max(to.x-s.x, s.x-to.x); across > 1 {
				room = max(room, branchRoom, min(across/8, 2*branchRoom))
			}
		}
	}
	return room
}

func (g flow) paint(p *pen) {
	var lines, heads vg.Path
	for _, layer := range g.layers {
		for _, s := range layer {
			for _, to := range s.below {
				line, head := g.arrow(p, s, to)
				lines, heads = append(lines, line...), append(heads, head...)
			}
		}
	}
	if len(lines) > 0 {
		p.stroke(solid(muted, 1), lines)
		p.fill(muted, heads)
	}
	for i, layer := range g.layers {
		for _, s := range layer {
			if s.node != nil {
				g.cards[s].paint(g.figure, p, g.centre+s.x-cardWidth/2, g.tops[i], g.heights[i])
			}
		}
	}
}

const headLength vg.Length = 5.5

// arrow returns the stretch from one layer to the next, and its head if it ends there.
func (g flow) arrow(p *pen, from, to *slot) (line, head vg.Path) {
	x0, y0 := g.centre+from.port(to, from.below), g.tops[from.layer]+g.heights[from.layer]
	x1, y1 := g.centre+to.port(from, to.above), g.tops[to.layer]
	// A straight arrow is better than one with a small kink.
	if across := max(x1-x0, x0-x1); from.node != nil && across < from.slack(from.below) {
		x0 = x1
	} else if to.node != nil && across < to.slack(to.above) {
		x1 = x0
	}
	end := y1 + g.heights[to.layer]
	if to.node != nil {
		head = arrowHead(p, x1, y1-0.6)
		y1, end = y1-headLength, y1-headLength+1
	}
	bend := 0.75 * (y1 - y0)
	line = p.polyline(x0, y0)
	line.CubeTo(p.at(x0, y0+bend), p.at(x1, y1-bend), p.at(x1, y1))
	line.Line(p.at(x1, end))
	return line, head
}

// port is where the arrow to or from another slot meets this one. Arrows that
// share a side leave it towards where they go, and do not overlap.
func (s *slot) port(other *slot, side []*slot) vg.Length {
	if s.node == nil || len(side) == 1 {
		return s.x
	}
	reach := 0.4 * s.width
	return s.x + min(max((other.x-s.x)/3, -reach), reach)
}

// slack is how far a port may move without meeting a neighbour or a corner.
func (s *slot) slack(side []*slot) vg.Length {
	if len(side) == 1 {
		return 0.3 * s.width
	}
	return 0.06 * s.width
}

func arrowHead(p *pen, x, y vg.Length) vg.Path {
	head := p.polyline(x, y, x-2.8, y-headLength, x+2.8, y-headLength)
	head.Close()
	return head
}
