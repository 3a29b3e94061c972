package plots

import (
	"errors"
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Figure is a picture that is ready to save. Its fields may be changed first.
// Distinct figures may be drawn at the same time, but one figure may not.
type Figure struct {
	// Title and Subtitle stand at the top left. Either may be empty.
	Title, Subtitle string
	// Plot is the main panel, and Below holds any panels under it.
	Plot  *plot.Plot
	Below []*plot.Plot
	// Width and Height are those of the whole figure, from 1 to 200 inches.
	// Diagrams, such as that of Script, are scaled to fit them.
	Width, Height vg.Length
	// Palette holds the colours of the marks. The first is the main colour and
	// the second marks exceptions. It starts as that of Okabe and Ito.
	Palette []color.Color

	key []keyEntry
	err error
}

const (
	margin   vg.Length = 14
	panelGap vg.Length = 8
	minWidth vg.Length = 440
)

// newFigure returns a figure with one empty panel in the shared style.
func newFigure(title, subtitle string) *Figure {
	return &Figure{Title: title, Subtitle: subtitle, Plot: newPanel(), Palette: okabeIto()}
}

// failed returns a figure that cannot be drawn, for the given reason.
// Like any other, it has a Plot, so code that restyles it need not check.
func failed(err error) *Figure {
	f := newFigure("", "")
	f.err = err
	return f
}

func failedf(format string, args ...any) *Figure {
	return failed(fmt.Errorf("plots."+format, args...))
}

// Err returns the reason why the figure cannot be drawn, or nil.
func (f *Figure) Err() error {
	switch {
	case f == nil:
		return errors.New("plots: the figure is nil")
	case f.err != nil:
		return f.err
	case !drawable(f.Width) || !drawable(f.Height):
		return fmt.Errorf("plots: the figure is %.4g by %.4g inches; Width and Height must be from 1 to %d inches",
			f.Width/vg.Inch, f.Height/vg.Inch, maxInches)
	}
	for _, p := range f.panels() {
		if p == nil {
			return errors.New("plots: a panel of the figure is nil")
		}
	}
	return nil
}

// maxInches is the largest page that PDF allows.
const maxInches = 200

func drawable(side vg.Length) bool { return side >= vg.Inch && side <= maxInches*vg.Inch }

func (f *Figure) panels() []*plot.Plot { return append([]*plot.Plot{f.Plot}, f.Below...) }

// sized makes the figure as large as its panels need, with its heading and key.
func (f *Figure) sized(width, height vg.Length) *Figure {
	f.Width = max(width, minWidth) + 2*margin
	f.Height = height + 2*margin + f.heading(nil) + f.drawKey(nil)
	return f
}

// heading draws the title and subtitle, unless p is nil, and returns their height.
func (f *Figure) heading(p *pen) vg.Length {
	var y vg.Length
	for _, part := range []struct {
		text  string
		style textStyle
	}{{f.Title, titleText}, {f.Subtitle, noteText}} {
		for paragraph := range strings.Lines(part.text) {
			for _, line := range part.style.wrap(paragraph, f.Width-2*margin, 3) {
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
func (f *Figure) draw(canvas vg.Canvas) (err error) {
	// gonum/plot panics on settings that users can make, such as a log axis through 0.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("plots: cannot draw %q: %v", f.Title, cause)
		}
	}()
	page := draw.NewCanvas(canvas, f.Width, f.Height)
	body := draw.Crop(page, margin, -margin, margin, -margin)
	body.Max.Y -= f.heading(penAt(body, body.Min.X, body.Max.Y))
	body.Min.Y += f.drawKey(nil)
	if body.Size().Y <= 0 {
		return errors.New("plots: the figure's Height leaves no room under its title and key")
	}
	f.drawKey(penAt(body, body.Min.X, body.Min.Y))
	if len(f.Below) == 0 {
		f.Plot.Draw(body)
		return nil
	}
	var column [][]*plot.Plot
	for _, p := range f.panels() {
		column = append(column, []*plot.Plot{p})
	}
	for i, row := range plot.Align(column, draw.Tiles{Rows: len(column), Cols: 1, PadY: panelGap}, body) {
		column[i][0].Draw(row[0])
	}
	return nil
}
