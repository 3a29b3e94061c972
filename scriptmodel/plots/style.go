package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The greys, from text to background.
var (
	ink   = rgb(0x1f2933)
	muted = rgb(0x5f6b7a)
	rule  = rgb(0xaab3bd)
	faint = rgb(0xe4e8ec)
	wash  = rgb(0xf4f6f8)
	white = rgb(0xffffff)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func toNRGBA(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

// okabeIto returns colours that readers with any common colour blindness tell apart.
func okabeIto() []color.Color {
	return []color.Color{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x000000), rgb(0xf0e442)}
}

// Places in the palette.
const (
	mainHue = iota
	exceptionHue
	blackHue = 6
)

// A shade is a colour of a figure's palette, looked up only when it is drawn,
// so that users can change the palette. Its strength runs from white at 0
// through the colour at 1 to black at 2.
type shade struct {
	figure   *Figure
	hue      int
	strength float64
}

func (f *Figure) shade(hue int, strength float64) color.Color { return shade{f, hue, strength} }

func (s shade) RGBA() (r, g, b, a uint32) {
	base := ink
	if palette := s.figure.Palette; len(palette) > 0 && palette[s.hue%len(palette)] != nil {
		base = toNRGBA(palette[s.hue%len(palette)])
	}
	mix := func(channel uint8) uint8 {
		if s.strength > 1 {
			return uint8(float64(channel) * (2 - s.strength))
		}
		return uint8(255.5 - (255-float64(channel))*s.strength)
	}
	return color.NRGBA{R: mix(base.R), G: mix(base.G), B: mix(base.B), A: 255}.RGBA()
}

// inkOn returns the colour of text that is legible on a background.
func inkOn(background color.Color) color.Color {
	if gray := color.GrayModel.Convert(background).(color.Gray); gray.Y < 135 {
		return white
	}
	return ink
}

// lineStyle tells series apart by colour, and by dashes once the colours run out.
func (f *Figure) lineStyle(series int, width vg.Length) draw.LineStyle {
	dashes := [][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 2, 1.5, 2}}
	hues := len(okabeIto()) - 1 // yellow is too pale for a line
	return draw.LineStyle{Color: f.shade(series%hues, 1), Width: width, Dashes: dashes[series/hues%len(dashes)]}
}

func newPanel() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.TextHandler = typesetter()
	p.Title.TextStyle = bodyText.bold().centred().gonum(draw.YTop)
	p.Legend.TextStyle = smallText.gonum(draw.YBottom)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Padding = 0
		axis.LineStyle = draw.LineStyle{Color: rule, Width: 0.6}
		axis.Tick.LineStyle, axis.Tick.Length = axis.LineStyle, 3
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
		axis.Label.TextStyle, axis.Label.Padding = noteText.centred().gonum(draw.YBottom), 5
	}
	p.X.Tick.Label = smallText.centred().gonum(draw.YTop - 0.1)
	// gonum raises these labels by the font's descent, a fifth of their height.
	p.Y.Tick.Label = smallText.right().gonum(draw.YCenter - 0.2)
	return p
}

// addGrid draws faint lines from the ticks of the chosen axes.
func addGrid(p *plot.Plot, x, y bool) {
	grid, line := &plotter.Grid{}, draw.LineStyle{Color: faint, Width: 0.6}
	if x {
		grid.Vertical = line
	}
	if y {
		grid.Horizontal = line
	}
	p.Add(grid)
}
