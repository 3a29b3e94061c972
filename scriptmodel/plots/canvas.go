package plots

import (
	"image/color"
	"math"

	"golang.org/x/image/math/f64"
	"gonum.org/v1/plot/vg"
)

// graphicsState is the part of a vg.Canvas that SVG and PDF have in common.
// It maps points to the page, whose origin is at the top left.
type graphicsState struct {
	paint
	saved []paint
}

type paint struct {
	color      color.NRGBA
	width      vg.Length
	dashes     []vg.Length
	dashOffset vg.Length
	toPage     f64.Aff3
}

// newGraphicsState starts with the colour of the background.
func newGraphicsState(height vg.Length) graphicsState {
	return graphicsState{paint: paint{color: white, width: 1, toPage: f64.Aff3{1, 0, 0, 0, -1, height.Points()}}}
}

func (g *graphicsState) SetLineWidth(width vg.Length) { g.width = width }

func (g *graphicsState) SetLineDash(dashes []vg.Length, offset vg.Length) {
	g.dashes, g.dashOffset = dashes, offset
}

func (g *graphicsState) SetColor(c color.Color) {
	if c == nil {
		c = color.Black // as vg.Canvas asks
	}
	g.color = toNRGBA(c)
}

func (g *graphicsState) Push() { g.saved = append(g.saved, g.paint) }

func (g *graphicsState) Pop() {
	last := len(g.saved) - 1
	g.paint, g.saved = g.saved[last], g.saved[:last]
}

func (g *graphicsState) Translate(by vg.Point) { g.toPage[2], g.toPage[5] = g.onPage(by) }

func (g *graphicsState) Scale(x, y float64) { g.transform(x, 0, 0, y) }

func (g *graphicsState) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	g.transform(cos, -sin, sin, cos)
}

func (g *graphicsState) transform(a, b, c, d float64) {
	m := g.toPage
	g.toPage = f64.Aff3{m[0]*a + m[1]*c, m[0]*b + m[1]*d, m[2], m[3]*a + m[4]*c, m[3]*b + m[4]*d, m[5]}
}

func (g *graphicsState) onPage(p vg.Point) (x, y float64) {
	m := &g.toPage
	return m[0]*p.X.Points() + m[1]*p.Y.Points() + m[2], m[3]*p.X.Points() + m[4]*p.Y.Points() + m[5]
}

// scaled returns a length on the page.
func (g *graphicsState) scaled(length vg.Length) float64 {
	return length.Points() * math.Hypot(g.toPage[0], g.toPage[3])
}

// degrees returns how far text is turned anticlockwise.
func (g *graphicsState) degrees() float64 {
	return math.Atan2(-g.toPage[3], g.toPage[0]) * 180 / math.Pi
}

// walk reduces a path to the SVG commands M, L, C and Z.
func walk(path vg.Path, emit func(command byte, points ...vg.Point)) {
	var at vg.Point
	for i, part := range path {
		switch part.Type {
		case vg.MoveComp:
			emit('M', part.Pos)
		case vg.LineComp:
			emit('L', part.Pos)
		case vg.CloseComp:
			emit('Z')
		case vg.ArcComp:
			at = walkArc(part, i == 0, emit)
			continue
		case vg.CurveComp:
			if c := part.Control; len(c) == 1 {
				emit('C', at.Add(c[0].Sub(at).Scale(2.0/3)), part.Pos.Add(c[0].Sub(part.Pos).Scale(2.0/3)), part.Pos)
			} else {
				emit('C', c[0], c[1], part.Pos)
			}
		}
		at = part.Pos
	}
}

// walkArc draws an arc as a cubic curve for each quarter turn, and returns its end.
func walkArc(arc vg.PathComp, first bool, emit func(command byte, points ...vg.Point)) vg.Point {
	along := func(angle, tangent float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return arc.Pos.Add(vg.Point{X: vg.Length(cos - tangent*sin), Y: vg.Length(sin + tangent*cos)}.Scale(arc.Radius))
	}
	if first {
		emit('M', along(arc.Start, 0))
	} else {
		emit('L', along(arc.Start, 0))
	}
	pieces := math.Ceil(math.Abs(arc.Angle) / (math.Pi / 2))
	for i := range int(pieces) {
		step := arc.Angle / pieces
		from, handle := arc.Start+float64(i)*step, 4*math.Tan(step/4)/3
		emit('C', along(from, handle), along(from+step, -handle), along(from+step, 0))
	}
	return along(arc.Start+arc.Angle, 0)
}
