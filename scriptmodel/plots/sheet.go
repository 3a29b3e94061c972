package plots

import (
	"errors"
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	margin   vg.Length = 14
	panelGap vg.Length = 8
	minWidth vg.Length = 440
	// ampleRoom is the room that a figure has when nobody has set its width.
	ampleRoom vg.Length = 2000

	// A figure under narrowBelow wide is for a paper's column or a phone. It has
	// a thin margin, and its type shrinks by narrowScale, the smallest to 6 points.
	narrowBelow  vg.Length = 300
	narrowMargin vg.Length = 4
	narrowScale  vg.Length = 0.76
)

// sized makes the figure as large as its panels need, with its heading and key.
func (f *Figure) sized(width, height vg.Length) *Figure {
	room := max(width, minWidth)
	f.Width, f.Height = room+2*margin, height+2*margin+f.heading(nil, room)+f.drawKey(nil, room)
	f.given, f.panelHeight = vg.Point{X: f.Width, Y: f.Height}, height
	return f
}

// A sheet is a figure laid out for its Width and Height.
type sheet struct {
	*Figure
	// size is that of the file. The margin and the room between the margins are before scaling.
	size                vg.Point
	scale, margin, room vg.Length
}

func (f *Figure) layOut() sheet {
	s := sheet{Figure: f, size: vg.Point{X: f.Width, Y: f.Height}, scale: 1, margin: margin}
	if f.Width < narrowBelow {
		s.scale, s.margin = narrowScale, narrowMargin
	}
	s.room = f.Width/s.scale - 2*s.margin
	resized, panels := f.Width != f.given.X, f.panelHeight
	if f.reflow != nil {
		room := ampleRoom
		if resized {
			room = s.room
		}
		panels = f.reflow(room)
	}
	if resized && f.Height == f.given.Y {
		s.size.Y = min(s.scale*(panels+2*s.margin+f.heading(nil, s.room)+f.drawKey(nil, s.room)), maxInches*vg.Inch)
	}
	return s
}

// heading draws the title and subtitle, unless p is nil, and returns their height.
func (f *Figure) heading(p *pen, room vg.Length) vg.Length {
	const mostLines = 5
	var y vg.Length
	for _, part := range []struct {
		text  string
		style textStyle
	}{{f.Title, titleText}, {f.Subtitle, noteText}} {
		for paragraph := range strings.Lines(part.text) {
			for _, line := range part.style.wrap(paragraph, room, mostLines) {
				y += 1.4 * part.style.size
				if p != nil {
					p.text(part.style, 0, y-0.8*part.style.size, line)
				}
			}
		}
	}
	if y > 0 {
		y += 10
	}
	return y
}

// draw paints the figure on a canvas of its size.
func (s sheet) draw(canvas vg.Canvas) (err error) {
	// gonum/plot panics on settings that users can make, such as a log axis through 0.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("plots: cannot draw %q: %v", s.Title, cause)
		}
	}()
	canvas.Scale(float64(s.scale), float64(s.scale))
	page := draw.NewCanvas(canvas, s.size.X/s.scale, s.size.Y/s.scale)
	body := draw.Crop(page, s.margin, -s.margin, s.margin, -s.margin)
	body.Max.Y -= s.heading(&pen{body, vg.Point{X: body.Min.X, Y: body.Max.Y}}, s.room)
	body.Min.Y += s.drawKey(nil, s.room)
	if body.Size().Y <= 0 {
		return errors.New("plots: the figure's Height leaves no room under its title and key")
	}
	s.drawKey(&pen{body, body.Min}, s.room)
	if len(s.Below) == 0 {
		uncrowded(s.Plot, body).Draw(body)
		return nil
	}
	var column [][]*plot.Plot
	for _, p := range s.panels() {
		column = append(column, []*plot.Plot{p})
	}
	for i, row := range plot.Align(column, draw.Tiles{Rows: len(column), Cols: 1, PadY: panelGap}, body) {
		uncrowded(column[i][0], row[0]).Draw(row[0])
	}
	return nil
}
