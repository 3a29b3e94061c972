package plots

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI, maxPNGPixels = 144, 16e6

type pngCanvas struct{ *vgimg.Canvas }

func newPNGCanvas(s sheet) fileCanvas {
	dpi, area := pngDPI, float64(s.size.X/vg.Inch*s.size.Y/vg.Inch)
	if s.scale < 1 {
		dpi *= 2 // for its small type
	}
	return pngCanvas{vgimg.NewWith(vgimg.UseWH(s.size.X, s.size.Y), vgimg.UseDPI(min(dpi, int(math.Sqrt(maxPNGPixels/area)))))}
}

func (c pngCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, replaceMissing(face, text, missingBox))
}

func (c pngCanvas) finish() ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, quantize(c.Image().(*image.RGBA)))
	return out.Bytes(), err
}

// quantize reduces an opaque image to 256 colours, which makes its PNG about a
// third of the size. It keeps adding the colour whose absence costs most. The
// standard library has only fixed palettes, which would shift the flat colours.
func quantize(img *image.RGBA) *image.Paletted {
	type use struct {
		color.RGBA
		pixels, distance int
		nearest          uint8
	}
	var uses []use
	index := map[color.RGBA]int{}
	// each visits the runs of pixels of one colour.
	each := func(visit func(c color.RGBA, from, to int)) {
		pix := img.Pix
		for from, to := 0, 0; from < len(pix); from = to {
			first := [4]uint8(pix[from:])
			for to < len(pix) && [4]uint8(pix[to:]) == first {
				to += 4
			}
			visit(color.RGBA{R: first[0], G: first[1], B: first[2], A: 255}, from/4, to/4)
		}
	}
	each(func(c color.RGBA, from, to int) {
		i, seen := index[c]
		if !seen {
			i, index[c] = len(uses), len(uses)
			uses = append(uses, use{RGBA: c, distance: 1 << 20})
		}
		uses[i].pixels += to - from
	})

	var palette color.Palette
	for next := 0; len(palette) < min(len(uses), 256); {
		added, worst := uses[next].RGBA, int64(0)
		for i := range uses {
			u := &uses[i]
			r, g, b := int(u.R)-int(added.R), int(u.G)-int(added.G), int(u.B)-int(added.B)
			if d := r*r + g*g + b*b; d < u.distance {
				u.distance, u.nearest = d, uint8(len(palette))
			}
			if cost := int64(u.distance) * int64(u.pixels); cost > worst {
				next, worst = i, cost
			}
		}
		palette = append(palette, added)
	}

	out := image.NewPaletted(img.Rect, palette)
	each(func(c color.RGBA, from, to int) {
		nearest := uses[index[c]].nearest
		for i := from; i < to; i++ {
			out.Pix[i] = nearest
		}
	})
	return out
}
