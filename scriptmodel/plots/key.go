package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A keyEntry explains one mark. Keys stand under the panels, clear of the data.
type keyEntry struct {
	label string
	// sample draws the mark in the given width, with its middle at y = 0.
	sample func(p *pen)
	width  vg.Length
}

const (
	sampleWidth vg.Length = 18
	keyRow      vg.Length = 16
)

func (f *Figure) explain(label string, sample func(*pen)) {
	f.key = append(f.key, keyEntry{label, sample, sampleWidth})
}

func (f *Figure) explainLine(label string, style draw.LineStyle) {
	style.Width = max(style.Width, 1.6)
	f.explain(label, func(p *pen) { p.stroke(style, p.polyline(0, 0, sampleWidth, 0)) })
}

func (f *Figure) explainFill(label string, c color.Color) {
	f.key = append(f.key, keyEntry{label, func(p *pen) { p.fill(c, p.box(0, -5, 10, 10)) }, 10})
}

func (f *Figure) explainDot(label string, c color.Color) {
	f.key = append(f.key, keyEntry{label, func(p *pen) { p.fill(c, p.circle(3, 0, 3)) }, 6})
}

// drawKey sets the entries in rows, unless p is nil, and returns their height.
func (f *Figure) drawKey(p *pen, room vg.Length) vg.Length {
	if len(f.key) == 0 {
		return 0
	}
	x, y := vg.Length(0), keyRow+2
	for _, entry := range f.key {
		label := noteText.clip(entry.label, min(room-entry.width-5, 300))
		width := entry.width + 5 + noteText.width(label)
		if x > 0 && x+width > room {
			x, y = 0, y+keyRow
		}
		if p != nil {
			entry.sample(p.moved(x, y))
			p.text(noteText, x+entry.width+5, y, label)
		}
		x += width + 14
	}
	return y + 5
}
