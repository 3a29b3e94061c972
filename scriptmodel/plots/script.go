package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Script draws the script as a graph, from top to bottom. An arrow means that
// write-ups go directly that way, and branches stand side by side. Each event
// shows its participants and the share of write-ups that have it. Rare events
// are listed under the graph.
func Script(r *scriptmodel.Result) *Figure {
	if err := check("Script", r); err != nil {
		return failed(err)
	}
	g, title := script.Of(r).Graph(), cmp.Or(oneLine(script.Of(r).Text.Corpus.Name), "Script")
	if len(g.Nodes) == 0 {
		return noEvents(title)
	}
	subtitle := fmt.Sprintf("%s learned from %s. Percentages say how many write-ups have each event; the thicker an arrow, the more go that way.",
		note.Count(len(g.Nodes), "event"), note.Count(len(script.Of(r).Text.Corpus.ESDs), "write-up"))
	f := newFigure(title, credited(subtitle, r))
	f.explainCards(g.Nodes)
	f.explainArrows(g.Arrows)
	return f.arranging(func(room vg.Length) diagram {
		graph := fittingFlow(g, room)
		width := max(graph.width(), min(room, minWidth))
		rare := newRareList(g.Nodes, width)
		return diagram{width, graph.height() + rare.height(), func(p *pen) {
			graph.paint(f, &pen{p.canvas, p.at((width-graph.left-graph.right)/2, 1)})
			rare.paint(&pen{p.canvas, p.at(0, graph.height())})
		}}
	})
}

// A flow is the graph with its measures on the page.
type flow struct {
	layers      layers
	wires       []wire
	left, right vg.Length
}

const (
	// widestFlow is what a screen shows without shrinking the type much.
	widestFlow vg.Length = 1100
	// A layout replaces a roomier one if it is this much of its height.
	worthShorter = 0.9
	mostAbreast  = 6
)

// fittingFlow returns the shortest layout that fits the room, or else the narrowest.
func fittingFlow(g script.Graph, room vg.Length) flow {
	var best *flow
	nodes, try := depthFirst(g), format{compact: room < minWidth}
	widths := []vg.Length{176, 210, 150}
	if try.compact {
		widths = append(widths, 122)
	}
	try.abreast, try.cardWidth = mostAbreast, widths[0]
	roomiest, _ := arrange(g, nodes, try)
	for try.abreast = roomiest.abreast(); try.abreast > 0; try.abreast-- {
		for _, try.cardWidth = range widths {
			if room < vg.Length(try.abreast)*try.cardWidth {
				continue
			}
			f := newFlow(g, nodes, try)
			if f.width() <= min(room, widestFlow) && (best == nil || f.height() < worthShorter*best.height()) {
				best = &f
			}
		}
	}
	if best == nil {
		try.abreast = 1
		return newFlow(g, nodes, try)
	}
	return *best
}

func newFlow(g script.Graph, nodes []script.Node, format format) flow {
	l, slots := arrange(g, nodes, format)
	f := flow{layers: l, wires: l.connect(g.Arrows, slots)}
	for _, s := range slots {
		f.left, f.right = min(f.left, s.left()), max(f.right, s.right())
	}
	for _, w := range f.wires {
		f.left, f.right = min(f.left, w.lane), max(f.right, w.lane)
	}
	return f
}

func (f flow) width() vg.Length { return f.right - f.left + 2 }

func (f flow) height() vg.Length {
	if len(f.layers) == 0 {
		return 0
	}
	return f.layers[len(f.layers)-1][0].bottom() + 2
}

func (f flow) paint(figure *Figure, p *pen) {
	slots := slices.Concat(f.layers...)
	for _, s := range slots {
		s.paint(figure, p, s.left(), s.top, s.height)
	}
	most := 0
	for _, w := range f.wires {
		most = max(most, w.ESDs)
	}
	for _, w := range f.wires {
		line, upper, lower := f.layers.course(p, w)
		figure.arrow(p, w, thinnest+(thickest-thinnest)*vg.Length(w.ESDs)/vg.Length(most), line, upper, lower)
	}
	if figure.Link == nil {
		return
	}
	for _, s := range slots {
		p.link(figure.Link(s.Event), script.EventLabel(s.Event, s.Name), p.roundBox(s.left(), s.top, s.width, s.height, 6))
	}
}

// A rareList names the rare events, in columns.
type rareList struct {
	labels []string
	rows   int
	column vg.Length
}

const (
	rareColumn vg.Length = 135
	rareTop    vg.Length = 22
	rareRow    vg.Length = 11
	rareRows             = 6
)

func newRareList(nodes []script.Node, width vg.Length) rareList {
	columns := max(1, int(width/rareColumn))
	l := rareList{column: width / vg.Length(columns)}
	for _, node := range nodes {
		if node.Rare {
			l.labels = append(l.labels, script.EventLabel(node.Event, node.Name))
		}
	}
	if most := rareRows * columns; len(l.labels) > most {
		l.labels = append(l.labels[:most-1], fmt.Sprintf("and %d more", len(l.labels)-most+1))
	}
	l.rows = (len(l.labels) + columns - 1) / columns
	return l
}

func (l rareList) height() vg.Length {
	return rareTop*vg.Length(min(l.rows, 1)) + rareRow*vg.Length(l.rows)
}

func (l rareList) paint(p *pen) {
	if l.rows > 0 {
		p.text(tinyText.bold(), 0, rareTop-rareRow/2, "Rarer events")
	}
	for i, label := range l.labels {
		p.text(tinyText, l.column*vg.Length(i/l.rows), rareTop+rareRow*(vg.Length(i%l.rows)+0.5), tinyText.clip(label, l.column-8))
	}
}
