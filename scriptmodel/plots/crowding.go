package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// rowNames labels row i at y = -i, and columnNames column i at x = i. They are
// types of their own so that they can be fitted to the size that is drawn.
type (
	rowNames    struct{ plot.ConstantTicks }
	columnNames struct{ plot.ConstantTicks }
)

const (
	// Names of rows take at most rowNamesPart of a panel's width. They give way
	// to the names of columns down to shortestName, a number and a word.
	rowNamesPart           = 0.45
	shortestName vg.Length = 48
	numberWidth  vg.Length = 12
	// labelGap is the least room between labels in a row.
	labelGap vg.Length = 3
)

// uncrowded returns a copy of a panel whose labels fit the canvas: long names are
// cut, names of columns are turned, and of labels that still collide some are left out.
func uncrowded(original *plot.Plot, c draw.Canvas) *plot.Plot {
	p := *original
	columns, named := p.X.Tick.Marker.(columnNames)
	if rows, ok := p.Y.Tick.Marker.(rowNames); ok {
		room, spare := rowNamesPart*c.Size().X, c.Size().X
		if named {
			spare = roomBesideAxis(p, c) - tinyText.size*vg.Length(len(columns.ConstantTicks))
		}
		ticks := slices.Clone(rows.ConstantTicks)
		for i, tick := range ticks {
			ticks[i].Label = shortened(tick.Label, room, spare)
		}
		p.Y.Tick.Marker = ticks
	}
	if named {
		fitColumns(&p.X, columns.ConstantTicks, p.DataCanvas(c).Size().X/vg.Length(len(columns.ConstantTicks)))
	}
	data := p.DataCanvas(c).Size()
	thin(&p.X, data.X, p.X.Tick.Label.Rotation != 0)
	thin(&p.Y, data.Y, true)
	return &p
}

// roomBesideAxis is the width that the names of rows and the data have between them.
func roomBesideAxis(p plot.Plot, c draw.Canvas) vg.Length {
	const sample = "0"
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.ConstantTicks{}, plot.ConstantTicks{{Label: sample}}
	return p.DataCanvas(c).Size().X + smallText.width(sample) - tinyText.size/2 // turned names overhang
}

// shortened cuts a row's name to its room, or to what the columns can spare if
// that leaves the name legible or, failing that, the number of its event.
func shortened(name string, room, spare vg.Length) string {
	number, _, _ := strings.Cut(name, ". ")
	if name == noEvent {
		number = "0"
	}
	if _, err := strconv.Atoi(number); err == nil && spare < shortestName && spare >= numberWidth {
		return number
	}
	if spare >= numberWidth {
		room = min(room, max(spare, shortestName))
	}
	return smallText.clip(name, room)
}

// fitColumns turns the names that are wider than their column.
func fitColumns(axis *plot.Axis, ticks plot.ConstantTicks, column vg.Length) {
	if turnedHeight(ticks, column) == 0 {
		return
	}
	style := smallText
	if column < style.size {
		style = tinyText.in(ink)
	}
	axis.Tick.Label = style.right().gonum(draw.YCenter)
	axis.Tick.Label.Rotation = math.Pi / 2
}

// turnedHeight is the room that names take under columns that are too narrow for them, or 0.
func turnedHeight(ticks plot.ConstantTicks, column vg.Length) vg.Length {
	var widest vg.Length
	for _, tick := range ticks {
		widest = max(widest, smallText.width(tick.Label))
	}
	if widest+labelGap <= column {
		return 0
	}
	return widest
}

// thin keeps every label, every second, or as few as it takes for none to touch the next.
func thin(axis *plot.Axis, length vg.Length, stacked bool) {
	ticks := slices.Clone(axis.Tick.Marker.Ticks(axis.Min, axis.Max))
	var labelled []*plot.Tick
	for i, tick := range ticks {
		if tick.Label != "" && tick.Value >= axis.Min && tick.Value <= axis.Max {
			labelled = append(labelled, &ticks[i])
		}
	}
	style := axis.Tick.Label
	touch := func(a, b *plot.Tick) bool {
		need := style.Font.Size
		if !stacked {
			need = (style.Width(a.Label)+style.Width(b.Label))/2 + labelGap
		}
		return length*vg.Length(math.Abs(axis.Norm(a.Value)-axis.Norm(b.Value))) < need-0.01
	}
	stride := 1
	for i := 0; i+stride < len(labelled); i += stride {
		if touch(labelled[i], labelled[i+stride]) {
			stride++
			i = -stride
		}
	}
	if stride == 1 {
		return
	}
	for i, tick := range labelled {
		if i%stride != 0 {
			tick.Label = ""
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}
