package plots

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"math"
	"strconv"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// An svgCanvas stands in for gonum's, whose files name a font that most readers
// lack without a fallback, and repeat the whole style on every element.
type svgCanvas struct {
	graphicsState
	out bytes.Buffer
	// group holds the attributes of the open g element.
	group string
}

// families lists, for each variant of the font, others with the same widths.
var families = map[font.Variant]string{
	"Sans":  "Liberation Sans,Arial,Helvetica,DejaVu Sans Condensed,sans-serif",
	"Serif": "Liberation Serif,Times New Roman,serif",
	"Mono":  "Liberation Mono,Courier New,monospace",
}

func newSVGCanvas(s sheet) fileCanvas {
	c := &svgCanvas{graphicsState: newGraphicsState(s.size.Y)}
	fmt.Fprintf(&c.out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" role="img" aria-label="%[3]s" font-family="%[4]s" stroke-linejoin="round" text-rendering="geometricPrecision"><g>`,
		short(s.size.X.Points()), short(s.size.Y.Points()), escape(oneLine(s.Title)), families["Sans"])
	c.Fill(vg.Rectangle{Max: s.size}.Path())
	return c
}

func (c *svgCanvas) finish() ([]byte, error) { return append(c.out.Bytes(), "</g></svg>\n"...), nil }

// style puts the next element in a group with the given attributes.
func (c *svgCanvas) style(attributes string) {
	if c.color.A < 255 {
		attributes += fmt.Sprintf(` fill-opacity="%.2[1]f" stroke-opacity="%.2[1]f"`, float64(c.color.A)/255)
	}
	if attributes != c.group {
		c.group = attributes
		c.out.WriteString("</g>\n<g " + attributes + ">")
	}
}

func (c *svgCanvas) hex() string {
	return "#" + hex.EncodeToString([]byte{c.color.R, c.color.G, c.color.B})
}

func (c *svgCanvas) Fill(path vg.Path) {
	c.style(`fill="` + c.hex() + `"`)
	c.path(path)
}

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	attributes := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.3g"`, c.hex(), c.scaled(c.width))
	if len(c.dashes) > 0 {
		var dashes []string
		for _, dash := range c.dashes {
			dashes = append(dashes, short(c.scaled(dash)))
		}
		attributes += fmt.Sprintf(` stroke-dasharray="%s" stroke-dashoffset="%s"`, strings.Join(dashes, " "), short(c.scaled(c.dashOffset)))
	}
	c.style(attributes)
	c.path(path)
}

func (c *svgCanvas) path(path vg.Path) {
	c.out.WriteString(`<path d="`)
	walk(path, func(command byte, points ...vg.Point) {
		c.out.WriteByte(command)
		for i, p := range points {
			if i > 0 {
				c.out.WriteByte(' ')
			}
			x, y := c.onPage(p)
			c.out.Write(appendShort(append(appendShort(c.out.AvailableBuffer(), x), ' '), y))
		}
	})
	c.out.WriteString(`"/>`)
}

func (c *svgCanvas) link(address, title string, shape vg.Path) {
	c.style(`fill="transparent"`)
	fmt.Fprintf(&c.out, `<a href="%s"><title>%s</title>`, escape(address), escape(oneLine(title)))
	c.path(shape)
	c.out.WriteString("</a>")
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	attributes := fmt.Sprintf(`fill="%s" font-size="%s"`, c.hex(), short(c.scaled(face.Font.Size)))
	if face.Font.Variant != "Sans" || face.Font.Typeface != "Liberation" {
		family := families[face.Font.Variant]
		if face.Font.Typeface != "Liberation" {
			family = string(face.Font.Typeface)
		}
		attributes += ` font-family="` + escape(family) + `"`
	}
	if face.Font.Weight > xfont.WeightMedium {
		attributes += ` font-weight="bold"`
	}
	if face.Font.Style != xfont.StyleNormal {
		attributes += ` font-style="italic"`
	}
	c.style(attributes)
	x, y := c.onPage(at)
	fmt.Fprintf(&c.out, `<text x="%s" y="%s"`, short(x), short(y))
	if turn := short(-c.degrees()); turn != "0" {
		fmt.Fprintf(&c.out, ` transform="rotate(%s %s %s)"`, turn, short(x), short(y))
	}
	// A viewer's stand-in font may be wider, so hold it to the measured width.
	// That is only a guess for characters that our font lacks.
	if shown := oneLine(text); shown == replaceMissing(face, shown, ' ') {
		fmt.Fprintf(&c.out, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, short(c.scaled(face.Width(shown))))
	}
	c.out.WriteString(">" + escape(text) + "</text>")
}

func (c *svgCanvas) DrawImage(box vg.Rectangle, img image.Image) {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		panic(err) // Figure.draw returns it
	}
	x, y := c.onPage(vg.Point{X: box.Min.X, Y: box.Max.Y})
	fmt.Fprintf(&c.out, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" image-rendering="pixelated" href="data:image/png;base64,%s"/>`,
		short(x), short(y), short(c.scaled(box.Size().X)), short(c.scaled(box.Size().Y)), base64.StdEncoding.EncodeToString(data.Bytes()))
}

// short rounds to a tenth of a point. Formatting floats took a third of a figure's time.
func short(x float64) string { return string(appendShort(make([]byte, 0, 8), x)) }

func appendShort(out []byte, x float64) []byte {
	tenths := int64(math.Round(10 * x))
	if tenths < 0 {
		out, tenths = append(out, '-'), -tenths
	}
	if out = strconv.AppendInt(out, tenths/10, 10); tenths%10 != 0 {
		out = append(out, '.', byte('0'+tenths%10))
	}
	return out
}

func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return out.String()
}
