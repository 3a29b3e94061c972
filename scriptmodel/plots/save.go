package plots

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// Save writes the figure atomically, in the format that the path ends in:
// .svg, .png or .pdf.
func (f *Figure) Save(path string) error {
	render, ok := map[string]func() ([]byte, error){".svg": f.SVG, ".png": f.PNG, ".pdf": f.pdf}[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return fmt.Errorf("plots: cannot save %q: the name must end in .svg, .png or .pdf", path)
	}
	data, err := render()
	if err != nil {
		return err
	}
	return disk.Write(path, data)
}

// SVG returns the figure as one svg element, which serves as a file or inside
// a page. It has no script, id or style sheet, and its text is text.
func (f *Figure) SVG() ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	page := f.layOut()
	canvas := newSVGCanvas(page.size.X, page.size.Y, f.Title)
	if err := page.drawOnWhite(canvas); err != nil {
		return nil, err
	}
	return canvas.finish(), nil
}

const (
	pngDPI       = 144
	maxPNGPixels = 16e6
)

// PNG returns the figure at 144 dots an inch, or 288 if it is narrow, or at
// fewer if that would take more than 16 million pixels. It has at most 256 colours.
func (f *Figure) PNG() ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	page := f.layOut()
	area := float64(page.size.X / vg.Inch * page.size.Y / vg.Inch)
	dpi := pngDPI
	if page.scale < 1 {
		dpi *= 2 // for its small type
	}
	dpi = min(dpi, int(math.Sqrt(maxPNGPixels/area)))
	canvas := vgimg.NewWith(vgimg.UseWH(page.size.X, page.size.Y), vgimg.UseDPI(dpi))
	if err := page.draw(boxing{canvas}); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := png.Encode(&out, quantize(canvas.Image().(*image.RGBA)))
	return out.Bytes(), err
}

func (f *Figure) pdf() ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	page := f.layOut()
	canvas := newPDFCanvas(page.size.X, page.size.Y)
	if err := page.drawOnWhite(boxing{canvas}); err != nil {
		return nil, err
	}
	return canvas.finish()
}

// drawOnWhite is for canvases that start out clear. An image starts out white,
// and filling it again would take a quarter of its time.
func (s sheet) drawOnWhite(canvas vg.Canvas) error {
	canvas.SetColor(color.White)
	canvas.Fill(vg.Rectangle{Max: s.size}.Path())
	return s.draw(canvas)
}

// boxing shows a box for each character that the font lacks, which would
// otherwise vanish.
type boxing struct{ vg.Canvas }

func (b boxing) FillString(face font.Face, at vg.Point, text string) {
	b.Canvas.FillString(face, at, replaceMissing(face, text, '□'))
}
