package plots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	typicalAligned = 4
	// maxCellSteps is the most steps of one write-up shown for one event.
	maxCellSteps = 6

	eventColumn vg.Length = 128
	esdColumn   vg.Length = 144
	// leastESDColumn holds about three words on a line.
	leastESDColumn vg.Length = 96
	stepIndent     vg.Length = 16
	headerRow      vg.Length = 18
	stepLeading    vg.Length = 12.5
)

// Aligned sets four typical write-ups side by side, with a row for each event
// and the participants coloured, as in Table 1.1 of Frermann (2013). A narrow
// figure has as many as fit.
func Aligned(r *scriptmodel.Result) *Figure { return AlignedESDs(r) }

// AlignedESDs is [Aligned] for the write-ups with the given ids, up to 12.
// Those that do not fit side by side go on below.
func AlignedESDs(r *scriptmodel.Result, ids ...string) *Figure {
	if err := check("Aligned", r); err != nil {
		return failed(err)
	}
	esds, err := chosenWriteUps(r, ids, typicalAligned)
	if err != nil {
		return failedf("AlignedESDs: %w", err)
	}
	f := newFigure(titled("Aligned write-ups", r), credited("A column for each write-up and a row for each event. A step's number is its place in its write-up.", r))
	labels, cast := append(eventLabels(r), noEvent), newHighlighter(r, esds)
	cast.explain(f)
	return f.arranging(func(room vg.Length) diagram {
		left := min(eventColumn, 0.28*room)
		abreast := min(len(esds), max(1, int((room-left)/leastESDColumn)))
		shown := esds
		if len(ids) == 0 {
			shown = esds[:abreast]
		}
		var bands []diagram
		for band := range slices.Chunk(shown, abreast) {
			a := alignment{figure: f, esds: band, labels: labels, cast: cast, left: left, column: min(esdColumn, (room-left)/vg.Length(abreast))}
			bands = append(bands, a.diagram())
		}
		return stacked(bands)
	})
}

// A stepLine is one line of the step at a position.
type stepLine struct {
	text     string
	position int
	first    bool
}

type alignment struct {
	figure *Figure
	esds   []writeUp
	labels []string
	cells  [][][]stepLine
	cast   highlighter
	// left is the width of the events' names, and column that of a write-up.
	left, column vg.Length
}

func (a alignment) diagram() diagram {
	a.cells = numeric.Table[[]stepLine](len(a.labels), len(a.esds))
	for column, esd := range a.esds {
		steps := make([]int, len(a.labels))
		for i, step := range esd.Steps {
			row := rowOf(esd.events[i], len(a.labels))
			cell := &a.cells[row][column]
			if steps[row]++; steps[row] <= maxCellSteps {
				*cell = append(*cell, a.stepLines(step.Text, esd.Position(i))...)
			} else if steps[row] == maxCellSteps+1 {
				*cell = append(*cell, stepLine{text: "and more"})
			}
		}
	}
	height := headerRow
	for row := range a.labels {
		height += a.height(row)
	}
	return diagram{a.width(), height, a.paint}
}

func (a alignment) stepLines(text string, position int) []stepLine {
	lines := []stepLine{{position: position, first: true}}
	for i, line := range smallText.wrap(text, a.column-stepIndent-4, 4) {
		lines = append(lines[:i], stepLine{line, position, i == 0})
	}
	return lines
}

func (a alignment) width() vg.Length { return a.left + a.column*vg.Length(len(a.esds)) }

func (a alignment) label(row int) []string {
	return smallText.bold().wrap(a.labels[row], a.left-6, 2)
}

// height is 0 for an event that none of the write-ups has.
func (a alignment) height(row int) vg.Length {
	lines := 0
	for _, cell := range a.cells[row] {
		lines = max(lines, len(cell))
	}
	if lines == 0 {
		return 0
	}
	return stepLeading*vg.Length(max(lines, len(a.label(row)))) + 8
}

func (a alignment) paint(p *pen) {
	for column, esd := range a.esds {
		p.text(noteText, a.left+a.column*vg.Length(column)+stepIndent, headerRow/2-2, noteText.clip("write-up "+esd.ID, a.column-stepIndent-4))
	}
	top := headerRow
	for row, cells := range a.cells {
		height := a.height(row)
		if height == 0 {
			continue
		}
		p.stroke(solid(faint, 0.8), p.polyline(0, top, a.width(), top))
		middle := func(line int) vg.Length { return top + 4 + stepLeading*(vg.Length(line)+0.5) }
		for i, line := range a.label(row) {
			p.text(smallText.bold(), 0, middle(i), line)
		}
		for column, cell := range cells {
			x := a.left + a.column*vg.Length(column) + stepIndent
			for i, line := range cell {
				if line.first {
					p.text(tinyText.right(), x-5, middle(i), strconv.Itoa(line.position))
				}
				a.cast.mark(a.figure, p, x, middle(i), stepID{a.esds[column].ID, line.position}, line.text)
				p.text(smallText, x, middle(i), line.text)
			}
		}
		top += height
	}
}
