package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	ribbonWidth vg.Length = 190
	postWidth   vg.Length = 5
	// marginPart is the most of the width that one side's names take.
	marginPart = 0.4
	// stackHeight is the height of all the steps together.
	stackHeight vg.Length = 300
)

// Compare draws the events of a on the left and those of b on the right, joined
// by bands as thick as the steps that they share, and marks the events that
// split, merged or moved. It uses the steps that both results have.
func Compare(a, b *scriptmodel.Result) *Figure {
	if err := cmp.Or(check("Compare", a), check("Compare", b)); err != nil {
		return failed(err)
	}
	c := compare(a, b)
	if len(c.links) == 0 {
		return failedf("Compare: the results have no step in common; they must be of the same write-ups")
	}
	events := func(side int, kind change) int {
		return len(slices.DeleteFunc(slices.Clone(c.changes[side]), func(other change) bool { return other != kind }))
	}
	f := newFigure(titled("Two fits compared", a), fmt.Sprintf("From the first to the second: %d split, %d merged, %d moved. Bands are as thick as their share of the %s.",
		events(0, split), events(1, merged), events(1, moved), note.Count(c.shared, "step")))
	for kind := kept; kind <= stray; kind++ {
		f.explainFill(kind.String(), f.changeColor(kind, 0.6))
	}
	return f.arranging(func(room vg.Length) diagram {
		s := newSankey(f, c, min(stackHeight/vg.Length(c.shared), 8), room)
		return diagram{s.edges[1] + s.margins[1], s.height, s.paint}
	})
}

func (f *Figure) changeColor(kind change, strength float64) color.Color {
	switch kind {
	case split:
		return f.shade(exceptionHue, strength)
	case merged:
		return f.shade(mainHue, strength)
	case moved:
		return f.shade(blackHue, 0.9*strength+0.1)
	case kept:
		return rgb(0xc9d0d8)
	}
	return faint
}

// A sankey is a comparison with its measures on the page.
type sankey struct {
	comparison
	figure *Figure
	// tops holds where each event's post starts.
	tops [2][]vg.Length
	// edges are the ends of the bands, and margins the room beyond them.
	edges, margins  [2]vg.Length
	perStep, height vg.Length
}

func newSankey(f *Figure, c comparison, perStep, across vg.Length) sankey {
	s := sankey{comparison: c, figure: f, perStep: perStep}
	room := func(steps int) vg.Length { return max(perStep*vg.Length(steps)+4, 13) * vg.Length(min(steps, 1)) }
	var heights [2]vg.Length
	for side := range 2 {
		s.margins[side] = min(max(min(smallText.widest(c.labels[side]), labelWidth-20), 40)+postWidth+48, marginPart*across)
		for _, steps := range c.steps[side] {
			heights[side] += room(steps)
		}
	}
	s.height = headerRow + max(heights[0], heights[1])
	s.edges = [2]vg.Length{s.margins[0], s.margins[0] + min(ribbonWidth, across-s.margins[0]-s.margins[1])}
	for side := range 2 {
		y, stretch := headerRow, (s.height-headerRow)/heights[side]
		for _, steps := range c.steps[side] {
			s.tops[side] = append(s.tops[side], y+(stretch*room(steps)-perStep*vg.Length(steps))/2)
			y += stretch * room(steps)
		}
	}
	return s
}

func (s sankey) paint(p *pen) {
	for _, kind := range []change{stray, kept, split, merged, moved} { // Changes lie on top.
		next := [2][]vg.Length{slices.Clone(s.tops[0]), slices.Clone(s.tops[1])}
		for _, l := range s.links {
			left, right, thickness := &next[0][l.ends[0]], &next[1][l.ends[1]], s.perStep*vg.Length(l.steps)
			if l.change == kind {
				p.fill(s.figure.changeColor(kind, 0.6), s.band(p, *left, *right, max(thickness, 0.7)))
			}
			*left, *right = *left+thickness, *right+thickness
		}
	}
	s.paintSide(p, 0, -1, "first", smallText.right())
	s.paintSide(p, 1, 1, "second", smallText)
}

func (s sankey) band(p *pen, left, right, thickness vg.Length) vg.Path {
	x0, x1, middle := s.edges[0], s.edges[1], (s.edges[0]+s.edges[1])/2
	path := p.polyline(x0, left)
	path.CubeTo(p.at(middle, left), p.at(middle, right), p.at(x1, right))
	path.Line(p.at(x1, right+thickness))
	path.CubeTo(p.at(middle, right+thickness), p.at(middle, left+thickness), p.at(x0, left+thickness))
	path.Close()
	return path
}

func (s sankey) paintSide(p *pen, side int, outwards vg.Length, name string, style textStyle) {
	x := s.edges[side] + outwards*(postWidth+5)
	p.text(style.bold(), x, headerRow/2-2, name)
	for row, steps := range s.steps[side] {
		if steps == 0 {
			continue
		}
		top, height, room := s.tops[side][row], s.perStep*vg.Length(steps), s.margins[side]-postWidth-5
		p.fill(muted, p.box(s.edges[side], top, outwards*postWidth, max(height, 0.7)))
		kind := s.changes[side][row]
		if kind != kept {
			room -= style.bold().width(kind.String()) + 5
		}
		label := style.clip(s.labels[side][row], room)
		p.text(style, x, top+height/2, label)
		if kind != kept {
			p.text(style.bold().in(s.figure.changeColor(kind, 1)), x+outwards*(style.width(label)+5), top+height/2, kind.String())
		}
	}
}
