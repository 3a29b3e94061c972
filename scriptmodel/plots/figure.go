package plots

import (
	"errors"
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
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
	// Set Width alone, and the figure is laid out anew and is as tall as it then
	// needs to be. Set both, and diagrams such as that of Script are scaled to fit.
	Width, Height vg.Length
	// Palette holds the colours of the marks. The first is the main colour and
	// the second marks exceptions. It starts as that of Okabe and Ito.
	Palette []color.Color
	// Link, if set, gives the address that an event's box in [Script] leads to in SVG.
	Link func(event int) string

	key []keyEntry
	err error
	// given is the size that the figure was made with, and panelHeight its panels' part of it.
	given       vg.Point
	panelHeight vg.Length
	// reflow, if set, lays the panels out for the room across, and returns their height.
	reflow func(room vg.Length) vg.Length
}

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
