package plots

import (
	"fmt"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"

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
func (f *Figure) SVG() ([]byte, error) { return f.render(newSVGCanvas) }

// PNG returns the figure at 144 dots an inch, or 288 if it is narrow, or at
// fewer if that would take more than 16 million pixels. It has at most 256 colours.
func (f *Figure) PNG() ([]byte, error) { return f.render(newPNGCanvas) }

func (f *Figure) pdf() ([]byte, error) { return f.render(newPDFCanvas) }

// A fileCanvas starts out white, and ends as the bytes of a file.
type fileCanvas interface {
	vg.Canvas
	finish() ([]byte, error)
}

func (f *Figure) render(newCanvas func(sheet) fileCanvas) ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	page := f.layOut()
	canvas := newCanvas(page)
	if err := page.draw(canvas); err != nil {
		return nil, err
	}
	return canvas.finish()
}
