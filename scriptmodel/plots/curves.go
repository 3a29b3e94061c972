package plots

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// fewPoints is the most values of x that each get a dot and a whisker. More get a band.
const fewPoints = 25

// Curves draws column y against column x. If x is text, its values are evenly
// spaced and not joined. It takes the options [By], [Spread], [Interval],
// [LogX] and [Unjoined].
func Curves(df dataframe.DataFrame, x, y string, opts ...Option) *Figure {
	r, f := read(df, opts), newFigure(y+" by "+x, "")
	xs, column, width := r.xAxis(f.Plot, x)
	series, row := r.series()
	data := r.pivot(y, row, column, len(series), len(xs))
	low, high, ok := extent(data.ends)
	if !r.require(ok, "no row has a number in both %q and %q", x, y) {
		return failedf("Curves: %w", r.err)
	}
	f.Subtitle, f.Plot.X.Label.Text, f.Plot.Y.Label.Text = data.note, oneLine(x), oneLine(y)
	addGrid(f.Plot, false, true)
	numeric := r.numeric(x)
	joined := numeric && !r.unjoined
	for s, cells := range data.cells {
		c := curve{style: f.lineStyle(s, 1.5), shape: glyph(s), joined: joined, dotted: len(xs) <= fewPoints || !joined}
		for i, cell := range cells {
			at := xs[i]
			if !numeric {
				at += 0.5 * ((float64(s)+0.5)/float64(len(series)) - 0.5)
			}
			if finite(cell.value) {
				c.add(at, cell)
			}
		}
		f.Plot.Add(c)
		if r.by != "" {
			f.explain(r.seriesName(series[s]), c.sample)
		}
	}
	span(&f.Plot.Y, low, high)
	return f.sized(width, 260)
}

// seriesName says what a bare number or switch is a value of.
func (r *reader) seriesName(value string) string {
	if r.numeric(r.by) || value == "true" || value == "false" {
		return r.by + " = " + value
	}
	return value
}

// xAxis sets up the axis for a column. It returns the column's distinct
// positions, each row's place among them, and the width that the panel needs.
func (r *reader) xAxis(p *plot.Plot, name string) (xs []float64, place []int, width vg.Length) {
	if !r.numeric(name) {
		r.require(!r.logX, "LogX needs numbers, and column %q is not numeric", name)
		names, place := r.categories(name)
		width = min(max(480, 14*vg.Length(len(names))), 4000)
		nameColumns(p, names)
		for i := range names {
			xs = append(xs, float64(i))
		}
		return xs, place, width
	}
	values := r.numbers(name)
	if r.err != nil {
		return nil, nil, 0
	}
	xs = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !finite(v) }))))
	for _, v := range values {
		i, found := slices.BinarySearch(xs, v)
		if !found || !finite(v) {
			i = -1
		}
		place = append(place, i)
	}
	low, high := xs[0], xs[len(xs)-1]
	span(&p.X, low, high)
	if !slices.ContainsFunc(xs, func(v float64) bool { return v != math.Round(v) }) {
		p.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	}
	if r.logX {
		r.require(low >= 1e-100 && high <= 1e100, "LogX needs positive numbers, from 1e-100 to 1e100, and column %q runs from %g to %g", name, low, high)
		room := max(math.Pow(high/low, 0.04), 1.05)
		p.X.Scale, p.X.Tick.Marker, p.X.Min, p.X.Max = plot.LogScale{}, logTicks(xs), low/room, high*room
	}
	return xs, place, 480
}

// logTicks marks the values themselves if they are few, and else powers of ten.
func logTicks(xs []float64) plot.Ticker {
	const few = 10 // more labels would touch
	if len(xs) > few {
		return plot.LogTicks{Prec: -1}
	}
	var ticks plot.ConstantTicks
	for _, x := range xs {
		ticks = append(ticks, plot.Tick{Value: x, Label: strconv.FormatFloat(x, 'g', 5, 64)})
	}
	return ticks
}

// glyph tells series apart without colour.
func glyph(series int) draw.GlyphDrawer {
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}}
	return shapes[series%len(shapes)]
}

// A curve is the plotter of one series.
type curve struct {
	points, lows, highs plotter.XYs
	style               draw.LineStyle
	shape               draw.GlyphDrawer
	joined, dotted      bool
}

func (c *curve) add(x float64, e estimate) {
	low, high := e.ends()
	c.points = append(c.points, plotter.XY{X: x, Y: e.value})
	c.lows, c.highs = append(c.lows, plotter.XY{X: x, Y: low}), append(c.highs, plotter.XY{X: x, Y: high})
}

func (c curve) dot() draw.GlyphStyle {
	return draw.GlyphStyle{Color: c.style.Color, Radius: 3, Shape: c.shape}
}

func (c curve) Plot(canvas draw.Canvas, p *plot.Plot) {
	switch {
	case slices.Equal(c.lows, c.highs):
	case c.dotted:
		for i := range c.points {
			(&plotter.Line{XYs: plotter.XYs{c.lows[i], c.highs[i]}, LineStyle: solid(c.style.Color, 0.9)}).Plot(canvas, p)
		}
	default:
		back := slices.Clone(envelope(c.highs, linePoints))
		slices.Reverse(back)
		tint := toNRGBA(c.style.Color)
		band := plotter.Polygon{XYs: []plotter.XYs{slices.Concat(envelope(c.lows, linePoints), back)}, Color: color.NRGBA{R: tint.R, G: tint.G, B: tint.B, A: 45}}
		band.Plot(canvas, p)
	}
	if c.joined {
		(&plotter.Line{XYs: envelope(c.points, linePoints), LineStyle: c.style}).Plot(canvas, p)
	}
	if c.dotted || len(c.points) == 1 {
		(&plotter.Scatter{XYs: c.points, GlyphStyle: c.dot()}).Plot(canvas, p)
	}
}

func (c curve) sample(p *pen) {
	if c.joined {
		p.stroke(c.style, p.polyline(0, 0, sampleWidth, 0))
	}
	if c.dotted {
		(&draw.Canvas{Canvas: p.canvas}).DrawGlyphNoClip(c.dot(), p.at(sampleWidth/2, 0))
	}
}
