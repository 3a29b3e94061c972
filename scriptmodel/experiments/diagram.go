package experiments

import (
	"image/color"
	"math"
	"slices"
	"unicode/utf8"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// A diagram is a plot.Plotter of a graphical model, on a grid of 12 by 8.
type diagram struct {
	nodes  []node
	arrows []arrow
	plates []plate
}

type role int

const (
	latent role = iota
	fixed
	observed
)

// A node's name is one letter, and then any subscript.
type node struct {
	name    string
	x, y    float64
	role    role
	caption string
}

type arrow struct {
	from, to      string
	deterministic bool
}

type plate struct {
	label                    string
	left, bottom, right, top float64
}

// Sizes are in the grid's units.
const (
	gridWidth, gridHeight, gridBottom = 12, 8, -0.5
	nodeRadius                        = 0.36
	letterSize, captionSize           = 0.36, 0.25
)

func (d diagram) item() Item {
	p := plot.New()
	p.HideAxes()
	p.Add(d)
	return Item{
		Figure: &plots.Figure{Plot: p, Subtitle: platesNote, Width: 560, Height: 440}, Data: noData, Note: platesNote,
		columnHeight: latex.ColumnWidth * gridWidth / gridHeight,
	}
}

// A sheet draws in the grid's units. An upright one has the grid turned on its
// side, which keeps the letters legible in a paper's column.
type sheet struct {
	draw.Canvas
	unit    vg.Length
	upright bool
}

func (s sheet) at(x, y float64) vg.Point {
	across, up := x-gridWidth/2, y-gridBottom-gridHeight/2
	if s.upright {
		across, up = -up, -across
	}
	return s.shift(s.Center(), across, up)
}

// shift moves a point on the page, whichever way the grid is turned.
func (s sheet) shift(p vg.Point, right, up float64) vg.Point {
	return p.Add(vg.Point{X: s.unit * vg.Length(right), Y: s.unit * vg.Length(up)})
}

func (s sheet) circle(x, y, radius float64, fill color.Color) {
	var path vg.Path
	path.Move(s.shift(s.at(x, y), radius, 0))
	path.Arc(s.at(x, y), s.unit*vg.Length(radius), 0, 2*math.Pi)
	path.Close()
	s.SetColor(fill)
	s.Fill(path)
	s.SetLineStyle(grey(30))
	s.Stroke(path)
}

func (s sheet) write(words string, at vg.Point, size float64, align text.XAlignment) {
	s.FillText(lettering(s.unit*vg.Length(size), align), at, words)
}

func lettering(size vg.Length, align text.XAlignment) text.Style {
	return text.Style{
		Color: color.Gray{Y: 30}, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: align, YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}
}

func grey(level uint8) draw.LineStyle { return draw.LineStyle{Color: color.Gray{Y: level}, Width: 0.9} }

// Plot draws the diagram as large as the canvas allows.
func (d diagram) Plot(c draw.Canvas, _ *plot.Plot) {
	size := c.Size()
	s := sheet{c, min(max(size.X, size.Y)/gridWidth, min(size.X, size.Y)/gridHeight), size.Y > size.X}
	for _, p := range d.plates {
		s.StrokeLines(grey(150), []vg.Point{s.at(p.left, p.bottom), s.at(p.right, p.bottom), s.at(p.right, p.top), s.at(p.left, p.top), s.at(p.left, p.bottom)})
		corner := s.shift(s.at(p.right, p.bottom), -0.08, 0.18)
		if s.upright { // Arrows cross the lower corners.
			corner = s.shift(s.at(p.left, p.bottom), -0.08, -0.18)
		}
		s.write(p.label, corner, captionSize, text.XRight)
	}
	for _, a := range d.arrows {
		s.arrow(d.node(a.from), d.node(a.to), a.deterministic)
	}
	for _, n := range d.nodes {
		s.node(n)
	}
}

func (d diagram) node(name string) node {
	return d.nodes[slices.IndexFunc(d.nodes, func(n node) bool { return n.name == name })]
}

func (s sheet) arrow(from, to node, round bool) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
	// near is a point that lies back from the target's rim and aside from the shaft.
	near := func(back, aside float64) (x, y float64) {
		return to.x - dx*(nodeRadius+back) - dy*aside, to.y - dy*(nodeRadius+back) + dx*aside
	}
	s.StrokeLines(grey(30), []vg.Point{s.at(from.x, from.y), s.at(near(0.1, 0))})
	if round {
		x, y := near(0.08, 0)
		s.circle(x, y, 0.07, color.Gray{Y: 30})
		return
	}
	s.FillPolygon(color.Gray{Y: 30}, []vg.Point{s.at(near(0, 0)), s.at(near(0.2, 0.08)), s.at(near(0.2, -0.08))})
}

func (s sheet) node(n node) {
	fill := color.Gray{Y: 255}
	if n.role == fixed {
		fill.Y = 210
	}
	s.circle(n.x, n.y, nodeRadius, fill)
	if n.role == observed {
		s.circle(n.x, n.y, nodeRadius-0.06, fill)
	}
	centre := s.at(n.x, n.y)
	if _, size := utf8.DecodeRuneInString(n.name); size == len(n.name) {
		s.write(n.name, centre, letterSize, text.XCenter)
	} else {
		s.write(n.name[:size], s.shift(centre, 0.05, 0.02), letterSize, text.XRight)
		s.write(n.name[size:], s.shift(centre, 0.05, -0.09), captionSize, text.XLeft)
	}
	if !s.upright { // An upright sheet has no room, and leaves them to its note.
		s.write(n.caption, s.shift(centre, 0, nodeRadius+0.18), captionSize, text.XCenter)
	}
}
