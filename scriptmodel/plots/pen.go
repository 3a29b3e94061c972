package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A pen draws as one reads: x runs right from its origin, and y runs down.
type pen struct {
	canvas vg.Canvas
	origin vg.Point
}

func (p *pen) at(x, y vg.Length) vg.Point { return vg.Point{X: p.origin.X + x, Y: p.origin.Y - y} }

func (p *pen) moved(x, y vg.Length) *pen { return &pen{p.canvas, p.at(x, y)} }

// text writes one line whose middle is at y.
func (p *pen) text(style textStyle, x, y vg.Length, line string) {
	if line == "" {
		return
	}
	if style.align != draw.XLeft {
		x += vg.Length(style.align) * style.width(line)
	}
	p.canvas.SetColor(style.color)
	p.canvas.FillString(style.face(), p.at(x, y+0.35*style.size), line)
}

// lines writes lines whose middle is at y.
func (p *pen) lines(style textStyle, x, y vg.Length, lines []string) {
	for i, line := range lines {
		p.text(style, x, y+leading(style)*(vg.Length(i)-vg.Length(len(lines)-1)/2), line)
	}
}

func leading(style textStyle) vg.Length { return 1.2 * style.size }

func (p *pen) fill(c color.Color, path vg.Path) {
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p *pen) stroke(style draw.LineStyle, path vg.Path) {
	p.canvas.SetColor(style.Color)
	p.canvas.SetLineWidth(style.Width)
	p.canvas.SetLineDash(style.Dashes, 0)
	p.canvas.Stroke(path)
}

func solid(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

// polyline joins points given as x, y, x, y and so on.
func (p *pen) polyline(xy ...vg.Length) vg.Path {
	var path vg.Path
	path.Move(p.at(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		path.Line(p.at(xy[i], xy[i+1]))
	}
	return path
}

func (p *pen) box(x, y, width, height vg.Length) vg.Path {
	return vg.Rectangle{Min: p.at(x, y+height), Max: p.at(x+width, y)}.Path()
}

func (p *pen) roundBox(x, y, width, height, radius vg.Length) vg.Path {
	left, right, top, bottom := x+radius, x+width-radius, y+radius, y+height-radius
	path := p.polyline(x+width, top)
	for i, centre := range []vg.Point{p.at(right, top), p.at(left, top), p.at(left, bottom), p.at(right, bottom)} {
		path.Arc(centre, radius, float64(i)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	return path
}

func (p *pen) circle(x, y, radius vg.Length) vg.Path {
	path := p.polyline(x+radius, y)
	path.Arc(p.at(x, y), radius, 0, 2*math.Pi)
	path.Close()
	return path
}

// link makes a shape lead to an address, in the formats that can.
func (p *pen) link(address, title string, shape vg.Path) {
	canvas := p.canvas
	for inner, nested := canvas.(draw.Canvas); nested; inner, nested = canvas.(draw.Canvas) {
		canvas = inner.Canvas
	}
	if svg, ok := canvas.(*svgCanvas); ok {
		svg.link(address, title, shape)
	}
}

// A diagram is a plotter with a natural size. It is scaled to fit its panel.
type diagram struct {
	width, height vg.Length
	paint         func(*pen)
}

func (d diagram) Plot(c draw.Canvas, _ *plot.Plot) {
	scale := min(c.Size().X/d.width, c.Size().Y/d.height)
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{X: c.Center().X - scale*d.width/2, Y: c.Max.Y})
	c.Scale(float64(scale), float64(scale))
	d.paint(&pen{canvas: c.Canvas})
}

// stacked sets diagrams one under another, with a gap between them.
func stacked(gap vg.Length, parts ...diagram) diagram {
	whole := diagram{height: -gap}
	for _, part := range parts {
		whole.width, whole.height = max(whole.width, part.width), whole.height+gap+part.height
	}
	whole.paint = func(p *pen) {
		for _, part := range parts {
			part.paint(p)
			p = p.moved(0, part.height+gap)
		}
	}
	return whole
}

// arranging makes a diagram the figure's only content. It is laid out anew for the room across the page.
func (f *Figure) arranging(arrange func(room vg.Length) diagram) *Figure {
	d := arrange(ampleRoom)
	f.Plot.HideAxes()
	f.Plot.Add(&d)
	// A diagram too large for any page shrinks, with room left for the heading and key.
	const mostSide = (maxInches - 10) * vg.Inch
	scale := min(1, mostSide/max(d.width, d.height))
	f.sized(scale*d.width, scale*d.height)
	arrangedFor := ampleRoom
	f.reflow = func(room vg.Length) vg.Length {
		if room != arrangedFor {
			d, arrangedFor = arrange(room), room
		}
		return min(d.height*min(1, room/d.width), mostSide)
	}
	return f
}

// marks is a plotter that draws with a pen, given where data falls on each axis.
type marks func(p *pen, x, y func(float64) vg.Length)

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	// Marks stop at the edge of an axis that the user has shortened.
	x := func(v float64) vg.Length { return c.X(p.X.Norm(min(max(v, p.X.Min), p.X.Max))) }
	y := func(v float64) vg.Length { return -c.Y(p.Y.Norm(min(max(v, p.Y.Min), p.Y.Max))) }
	m(&pen{canvas: c.Canvas}, x, y)
}
