package plots

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/plot/vg"
)

// HeatMap draws a cell for each pair of values of columns x and y, shaded by
// the value column, with its number if there is room. It takes the option [Spread].
func HeatMap(df dataframe.DataFrame, x, y, value string, opts ...Option) *Figure {
	r := read(df, opts)
	r.require(r.options == options{spread: r.spread}, "Spread is the only option that applies")
	columns, column := r.categories(x)
	rows, row := r.categories(y)
	data := r.pivot(value, row, column, len(rows), len(columns))
	if r.err != nil {
		return failedf("HeatMap: %w", r.err)
	}
	format := formatFor(data.values)
	h := heat{rows: rows, columns: columns, rowTitle: y, columnTitle: x, cells: data.cells, number: format, format: format, meaning: value, missing: "no value"}
	h.low, h.high, _ = extent(data.values)
	return h.fill(newFigure(value+" by "+x+" and "+y, data.note))
}

// heat is a heat map.
type heat struct {
	rows, columns         []string
	rowTitle, columnTitle string
	cells                 [][]estimate
	// number is what a cell says of its value, if there is room. It may be nothing.
	number func(float64) string
	// low and high are the ends of the scale, and format writes them in the key.
	low, high float64
	format    func(float64) string
	// whole says that the values are counts.
	whole bool
	// diverging gives the scale's lower half the colour of exceptions.
	diverging bool
	// absentIsBlank leaves missing cells white, and keeps the scale clear of white.
	absentIsBlank bool
	// meaning and missing explain the scale and grey cells.
	meaning, missing string
}

const (
	// heatWidth is the room for the cells, unless that would make them too narrow.
	heatWidth vg.Length = 520
	// maxVectorCells is the most cells drawn as shapes. More become one image.
	maxVectorCells = 2600
	// heatLevels is the number of shades, few enough for each to be one path.
	heatLevels = 32
)

func (h heat) fill(f *Figure) *Figure {
	columns, textWidth := vg.Length(len(h.columns)), tinyText.widest(h.texts(true))
	if (textWidth+4)*columns > 1.25*heatWidth {
		h.number, textWidth = nil, 0
	}
	cellWidth := max(min(heatWidth/columns, max(40, textWidth+24, min(smallText.widest(h.columns)+8, 110))), textWidth+4, min(smallText.widest(h.columns)+4, 11))
	cellHeight := max(min(cellWidth, 28, 400/vg.Length(len(h.rows))), 13)

	p := f.Plot
	p.Add(marks(func(p *pen, x, y func(float64) vg.Length) { h.paint(f, p, x, y) }))
	left, ticks := nameRows(p, h.rows)+16, nameColumns(p, h.columns)
	f.reflow = func(room vg.Length) vg.Length {
		column := min(cellWidth, (room-min(left, rowNamesPart*room+20))/columns)
		return max(turnedHeight(ticks, column), 10) + max(min(cellHeight, 1.5*column), 11)*vg.Length(len(h.rows)) + 24
	}
	p.X.Label.Text, p.Y.Label.Text = oneLine(h.columnTitle), oneLine(h.rowTitle)
	p.X.Width, p.X.Tick.Width, p.X.Tick.Length, p.X.Padding = 0, 0, 0, 5
	h.explain(f)
	return f.sized(left+cellWidth*columns, f.reflow(ampleRoom))
}

// level returns a value's shade, from 0 to heatLevels, or -1 if it is missing.
func (h heat) level(v float64) int {
	switch {
	case !finite(v):
		return -1
	case h.low == h.high:
		return heatLevels / 2
	}
	return int(math.Round(heatLevels * min(max((v-h.low)/(h.high-h.low), 0), 1)))
}

func (h heat) color(f *Figure, level int) color.Color {
	share := float64(level) / heatLevels
	switch {
	case h.absentIsBlank && level < 0:
		return white
	case h.absentIsBlank:
		return f.shade(mainHue, 0.16+1.04*share)
	case level < 0:
		return faint
	case !h.diverging:
		return f.shade(mainHue, 0.05+1.15*share)
	case share < 0.5:
		return f.shade(exceptionHue, 0.8*(1-2*share))
	}
	return f.shade(mainHue, 0.9*(2*share-1))
}

func (h heat) paint(f *Figure, p *pen, x, y func(float64) vg.Length) {
	if h.isImage() {
		p.canvas.DrawImage(vg.Rectangle{Min: p.at(x(-0.5), y(0.5-float64(len(h.rows)))), Max: p.at(x(float64(len(h.columns))-0.5), y(0.5))}, h.image(f))
		return
	}
	var paths [heatLevels + 2]vg.Path
	cells := slices.Concat(h.cells...)
	at := func(cell int) (across, down float64) {
		return float64(cell % len(h.columns)), -float64(cell / len(h.columns))
	}
	width, height := x(0.5)-x(-0.5), y(-0.5)-y(0.5)
	for k, cell := range cells {
		i, j := at(k)
		left, top, right, bottom := x(i-0.5), y(j+0.5), x(i+0.5), y(j-0.5)
		gap, path := min(0.8, (right-left)/10), &paths[h.level(cell.value)+1]
		*path = append(*path, p.box(left+gap/2, top+0.4, right-left-gap, bottom-top-0.8)...)
	}
	for i, path := range paths {
		if len(path) > 0 && h.color(f, i-1) != white {
			p.fill(h.color(f, i-1), path)
		}
	}
	// All numbers are written or none, since the short ones alone would hide the largest.
	for _, withSpread := range []bool{true, false} {
		if texts := h.texts(withSpread); height >= tinyText.size && tinyText.widest(texts)+1 <= width {
			for k, text := range texts {
				i, j := at(k)
				p.text(tinyText.centred().in(inkOn(h.color(f, h.level(cells[k].value)))), x(i), y(j), text)
			}
			return
		}
	}
}

// texts returns what the cells say, row by row. Those of an image say nothing.
func (h heat) texts(withSpread bool) (texts []string) {
	if h.number == nil || h.isImage() {
		return nil
	}
	for _, cell := range slices.Concat(h.cells...) {
		switch spread := (cell.high - cell.low) / 2; {
		case !finite(cell.value):
			texts = append(texts, "")
		case withSpread && finite(spread):
			texts = append(texts, h.number(cell.value)+" ± "+h.number(spread))
		default:
			texts = append(texts, h.number(cell.value))
		}
	}
	return texts
}

func (h heat) isImage() bool { return len(h.rows)*len(h.columns) > maxVectorCells }

// image has several pixels for a cell, so that viewers do not blur cells together.
func (h heat) image(f *Figure) image.Image {
	const pixels = 6
	var palette color.Palette
	for level := -1; level <= heatLevels; level++ {
		palette = append(palette, toNRGBA(h.color(f, level)))
	}
	img := image.NewPaletted(image.Rect(0, 0, pixels*len(h.columns), pixels*len(h.rows)), palette)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetColorIndex(x, y, uint8(h.level(h.cells[y/pixels][x/pixels].value)+1))
		}
	}
	return img
}

func (h heat) explain(f *Figure) {
	const step vg.Length = 10
	low, high := h.format(h.low), h.format(h.high)
	shades := 9
	if counts := h.high - h.low; h.whole && counts < 9 {
		shades = int(counts) + 1
	}
	start := smallText.width(low) + 4
	end := start + step*vg.Length(shades) + 4
	f.key = append(f.key, keyEntry{h.meaning, func(p *pen) {
		p.text(smallText, 0, 0, low)
		for i := range shades {
			p.fill(h.color(f, h.level(h.low+(h.high-h.low)*float64(i)/float64(max(shades-1, 1)))), p.box(start+step*vg.Length(i), -5, step, 10))
		}
		p.text(smallText, end, 0, high)
	}, end + 2 + smallText.width(high)})
	if h.missing != "" && slices.ContainsFunc(slices.Concat(h.cells...), func(e estimate) bool { return !finite(e.value) }) {
		f.explainFill(h.missing, faint)
	}
}
