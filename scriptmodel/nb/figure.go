package nb

import (
	"encoding/base64"
	"encoding/xml"
	"html/template"
	"math"

	"gonum.org/v1/plot/vg"
)

type figure interface {
	SVG() ([]byte, error)
	PNG() ([]byte, error)
}

func renderFigure(f figure) (o output, err error) {
	o.text = "(a figure: a notebook shows it, and its Save method writes it to a file)"
	if o.svg, err = f.SVG(); err != nil {
		return o, err
	}
	// JupyterLab cuts off an SVG that is too wide, but shrinks a picture in HTML.
	const narrowOutput = 640 // pixels, on a small laptop beside the file browser
	if o.width, _ = svgSize(o.svg); o.width > narrowOutput {
		o.html, o.svg = fill("picture", newPicture("figure", "A figure", o.svg)), nil
	}
	o.png, err = f.PNG()
	return o, err
}

// A picture is an SVG for the template "picture".
type picture struct {
	Name, Description string
	Source            template.URL
	Width, Height     int
}

func newPicture(name, description string, svg []byte) picture {
	width, height := svgSize(svg)
	return picture{name, description, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)), width, height}
}

// svgSize returns the size that an SVG states, in CSS pixels, or else zeros.
func svgSize(svg []byte) (width, height int) {
	var root struct {
		Width  string `xml:"width,attr"`
		Height string `xml:"height,attr"`
	}
	_ = xml.Unmarshal(svg, &root) // What it cannot read stays empty.
	pixels := func(text string) int {
		const pixelsPerInch = 96
		length, _ := vg.ParseLength(text) // or 0
		return int(math.Round(length.Dots(pixelsPerInch)))
	}
	return pixels(root.Width), pixels(root.Height)
}
