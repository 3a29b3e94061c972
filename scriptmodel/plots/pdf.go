package plots

import (
	"bytes"
	"image"
	"image/png"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A pdfCanvas stands in for gonum's, which garbles all text but ASCII.
type pdfCanvas struct {
	graphicsState
	doc    *fpdf.Fpdf
	fonts  map[string]bool
	images int
}

func newPDFCanvas(s sheet) fileCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: s.size.X.Points(), Ht: s.size.Y.Points()}})
	// One figure always gives the same bytes.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	c := &pdfCanvas{graphicsState: newGraphicsState(s.size.Y), doc: doc, fonts: map[string]bool{}}
	c.Fill(vg.Rectangle{Max: s.size}.Path())
	return c
}

func (c *pdfCanvas) finish() ([]byte, error) {
	var out bytes.Buffer
	err := c.doc.Output(&out)
	return out.Bytes(), err
}

// use applies the colour's opacity, and passes the rest of it to set.
func (c *pdfCanvas) use(set func(r, g, b int)) {
	if now, _ := c.doc.GetAlpha(); now != float64(c.color.A)/255 {
		c.doc.SetAlpha(float64(c.color.A)/255, "Normal")
	}
	set(int(c.color.R), int(c.color.G), int(c.color.B))
}

func (c *pdfCanvas) Fill(path vg.Path) {
	c.use(c.doc.SetFillColor)
	c.path(path, "F")
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	var dashes []float64
	for _, dash := range c.dashes {
		dashes = append(dashes, c.scaled(dash))
	}
	c.use(c.doc.SetDrawColor)
	c.doc.SetLineWidth(c.scaled(c.width))
	c.doc.SetDashPattern(dashes, c.scaled(c.dashOffset))
	c.path(path, "D")
}

func (c *pdfCanvas) path(path vg.Path, operator string) {
	walk(path, func(command byte, points ...vg.Point) {
		var x, y [3]float64
		for i, p := range points {
			x[i], y[i] = c.onPage(p)
		}
		switch command {
		case 'M':
			c.doc.MoveTo(x[0], y[0])
		case 'L':
			c.doc.LineTo(x[0], y[0])
		case 'C':
			c.doc.CurveBezierCubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
		case 'Z':
			c.doc.ClosePath()
		}
	})
	c.doc.DrawPath(operator)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name := face.Name()
	if !c.fonts[name] {
		var data bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &data)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(name, "", data.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", c.scaled(face.Font.Size))
	c.use(c.doc.SetFillColor)
	c.use(c.doc.SetTextColor)
	x, y := c.onPage(at)
	c.doc.TransformBegin()
	c.doc.TransformRotate(c.degrees(), x, y)
	c.doc.Text(x, y, replaceMissing(face, text, missingBox))
	c.doc.TransformEnd()
}

func (c *pdfCanvas) DrawImage(box vg.Rectangle, img image.Image) {
	var data bytes.Buffer
	c.doc.SetError(png.Encode(&data, img))
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &data)
	x, y := c.onPage(vg.Point{X: box.Min.X, Y: box.Max.Y})
	c.doc.ImageOptions(name, x, y, c.scaled(box.Size().X), c.scaled(box.Size().Y), false, options, 0, "")
}
