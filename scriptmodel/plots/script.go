package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Script draws the script as a graph, from its start at the top to its end. An arrow
// has the share of an event's write-ups that go that way. Each event shows its
// speaker or its participants, and the share of write-ups that have it. Script
// draws as much as can be read, and lists the other events under the graph.
func Script(r *scriptmodel.Result) *Figure { return ScriptAt(r, script.AutoDetail) }

// ScriptAt is [Script] at a level of detail: from 1, for the main path, to 5, for
// nearly everything. Level 4 has all of [scriptmodel.Result.Arrows]. Below it,
// arrows pass over the events that are left out. At 0 the level is chosen.
func ScriptAt(r *scriptmodel.Result, detail int) *Figure {
	if r == nil {
		return noResult("Script")
	}
	if err := script.CheckDetail(detail); err != nil {
		return failedf("ScriptAt: %w", err)
	}
	s := fitting.ScriptOf(r)
	g, title := s.Picture(detail), cmp.Or(oneLine(s.Text.Corpus.Name), "Script")
	if len(g.Nodes) == 0 {
		return noEvents(title)
	}
	subtitle := fmt.Sprintf("%s learned from %s. A box says how many write-ups have the event, and an arrow how many of those go that way.",
		note.Count(len(g.Nodes), "event"), note.Count(len(s.Text.Corpus.ESDs), "write-up"))
	if drawn := len(g.Drawn()); g.Detail < script.TableDetail && drawn < len(g.Nodes) {
		subtitle += fmt.Sprintf(" These are the main %d (detail %d of %d); arrows pass over the others.", drawn, g.Detail, script.MostDetail)
	}
	f := newFigure(title, credited(subtitle, r))
	f.explainCards(g)
	f.explainArrows(g.Arrows)
	return f.arranging(func(room vg.Length) diagram {
		graph := fittingFlow(g, room)
		width := max(graph.width(), min(room, minWidth))
		centred := func(p *pen) { graph.paint(f, p.moved((width-graph.left-graph.right)/2, 1)) }
		return stacked(0, diagram{width, graph.height(), centred}, rareList(g.Nodes, width))
	})
}

// A flow is the graph with its measures on the page.
type flow struct {
	layers      layers
	wires       []wire
	left, right vg.Length
}

const (
	// widestFlow, with its margins, is the 848 pixels of a notebook on a laptop.
	widestFlow vg.Length = 636 - 2*margin
	// A layout replaces a roomier one if it is this much of its height.
	worthShorter = 0.9
	mostAbreast  = 4
)

// fittingFlow returns the shortest layout that fits the room, or else the narrowest.
func fittingFlow(g script.Graph, room vg.Length) flow {
	var best *flow
	nodes, try := depthFirst(g), format{compact: room < minWidth}
	widths := []vg.Length{176, 230, 150}
	if try.compact {
		widths = append(widths, 122)
	}
	room = min(room, widestFlow)
	cards := map[vg.Length][]card{}
	for try.abreast = mostAbreast; try.abreast > 0; try.abreast-- {
		most := 0
		for _, width := range widths {
			if room < vg.Length(try.abreast)*width {
				continue
			}
			if cards[width] == nil {
				cards[width] = newCards(g, nodes, width, try.compact)
			}
			f := newFlow(g, cards[width], try)
			if most = f.layers.abreast(); f.width() <= room && (best == nil || f.height() < worthShorter*best.height()) {
				best = &f
			}
		}
		if most > 0 {
			try.abreast = most // Any limit from there up gives the same rows.
		}
	}
	if best == nil {
		try.abreast = 1
		return newFlow(g, cards[slices.Min(widths)], try)
	}
	return *best
}

func newFlow(g script.Graph, cards []card, format format) flow {
	l, slots := arrange(g, cards, format)
	f := flow{layers: l, wires: l.connect(slices.Concat(g.Arrows, g.Borders), slots, format)}
	for _, s := range slots {
		f.left, f.right = min(f.left, s.left()), max(f.right, s.right())
	}
	for _, w := range f.wires {
		f.left, f.right = min(f.left, w.lane-tagWidth/2), max(f.right, w.lane+tagWidth/2)
	}
	return f
}

func (f flow) width() vg.Length { return f.right - f.left + 2 }

func (f flow) height() vg.Length { return f.layers[len(f.layers)-1][0].bottom() + 2 }

func (f flow) paint(figure *Figure, p *pen) {
	slots := slices.Concat(f.layers...)
	for _, s := range slots {
		s.paint(figure, p, s.left(), s.top, s.height)
	}
	most := 0
	for _, w := range f.wires {
		most = max(most, w.ESDs)
	}
	tags := make([]tag, len(f.wires))
	for i, w := range f.wires {
		line, upper, lower := f.layers.course(p, w)
		figure.arrow(p, w, thinnest+(thickest-thinnest)*vg.Length(w.ESDs)/vg.Length(most), line, upper, lower)
		tags[i] = tag{w, [2]end{upper, lower}, f.layers.tagSpots(w, upper, lower)}
	}
	placeTags(p, tags)
	for _, s := range slots {
		if figure.Link != nil && s.Event > 0 {
			p.link(figure.Link(s.Event), script.EventLabel(s.Event, s.Name), p.roundBox(s.left(), s.top, s.width, s.height, 6))
		}
	}
}

// rareList names the events that are not drawn, in columns, the commonest first.
func rareList(nodes []script.Node, width vg.Length) diagram {
	const leastColumn, top, row, mostRows = 135, 22, 11, 6
	var labels []string
	for _, node := range slices.SortedStableFunc(slices.Values(nodes), func(a, b script.Node) int { return cmp.Compare(b.Share, a.Share) }) {
		if node.Rare {
			labels = append(labels, script.EventLabel(node.Event, node.Name))
		}
	}
	if len(labels) == 0 {
		return diagram{paint: func(*pen) {}}
	}
	columns := max(1, int(width/leastColumn))
	if most := mostRows * columns; len(labels) > most {
		labels = append(labels[:most-1], fmt.Sprintf("and %d more", len(labels)-most+1))
	}
	rows, column := (len(labels)+columns-1)/columns, width/vg.Length(columns)
	return diagram{width, top + row*vg.Length(rows), func(p *pen) {
		p.text(tinyText.bold(), 0, top-row/2.0, "Rarer events")
		for i, label := range labels {
			p.text(tinyText, column*vg.Length(i/rows), top+row*(vg.Length(i%rows)+0.5), tinyText.clip(label, column-8))
		}
	}}
}
