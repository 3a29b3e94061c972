package plots

import (
	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars draws a horizontal bar of the value column for each label, from zero.
// It takes the options [By], [Spread] and [Interval].
func Bars(df dataframe.DataFrame, label, value string, opts ...Option) *Figure {
	r := read(df, opts)
	r.require(!r.logX && !r.unjoined, "By, Spread and Interval are the only options that apply")
	names, row := r.categories(label)
	series, column := r.series()
	data, bars := r.pivot(value, row, column, len(names), len(series)), len(names)*len(series)
	if !r.require(bars <= maxBars, "there would be %d bars, and at most %d can be drawn", bars, maxBars) {
		return failedf("Bars: %w", r.err)
	}

	f := newFigure(value+" by "+label, data.note)
	format, thickness := formatFor(data.values), 0.76/float64(len(series))
	addGrid(f.Plot, true, false)
	f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
		for i, cells := range data.cells {
			for s, cell := range cells {
				if !finite(cell.value) {
					continue
				}
				top := 0.38 - float64(i) - float64(s)*thickness
				middle := y(top - thickness/2)
				low, high := cell.ends()
				p.fill(f.barColor(s), p.box(x(0), y(top), x(cell.value)-x(0), y(top-0.92*thickness)-y(top)))
				if low < high {
					p.stroke(solid(ink, 0.9), p.polyline(x(low), middle, x(high), middle))
				}
				p.text(tinyText.in(ink), x(max(high, 0))+4, middle, format(cell.value))
			}
		}
	}))
	low, high, _ := extent(data.ends, []float64{0})
	f.Plot.X.Min, f.Plot.X.Max = low, high
	least, most, _ := extent(data.values)
	f.Plot.Add(roomRight{high, 8 + tinyText.widest([]string{format(least), format(most)})})
	if low == high {
		f.Plot.X.Max = 1
	}
	f.Plot.X.Label.Text = oneLine(value)
	if r.by != "" {
		for s, name := range series {
			f.explainFill(name, f.barColor(s))
		}
	}
	return f.sized(nameRows(f.Plot, names)+360, 36+vg.Length(len(names)*(8+12*len(series))))
}

// roomRight keeps room beside the longest bar for its number.
type roomRight struct {
	x     float64
	width vg.Length
}

func (roomRight) Plot(draw.Canvas, *plot.Plot) {}

func (r roomRight) GlyphBoxes(p *plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: min(p.X.Norm(r.x), 1), Y: 0.5, Rectangle: vg.Rectangle{Max: vg.Point{X: r.width}}}}
}

// barColor goes through the palette, and then through paler versions of it.
func (f *Figure) barColor(series int) shade {
	hues := len(okabeIto())
	strength := 0.85 / float64(1+series/hues)
	if series%hues == blackHue {
		strength /= 2 // so that a whisker shows on it
	}
	return shade{f, series % hues, strength}
}
