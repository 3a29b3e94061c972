package plots

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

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
	writeUpGap     vg.Length = 10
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
			a := alignment{f, band, cast, left, min(esdColumn, (room-left)/vg.Length(abreast))}
			bands = append(bands, a.table(labels))
		}
		return stacked(writeUpGap, bands...)
	})
}

// An alignment is the write-ups that stand side by side.
type alignment struct {
	figure *Figure
	esds   []writeUp
	cast   highlighter
	// left is the width of the events' names, and column that of a write-up.
	left, column vg.Length
}

// start is where the text of a column starts.
func (a alignment) start(column int) vg.Length {
	return a.left + a.column*vg.Length(column) + stepIndent
}

func (a alignment) table(labels []string) diagram {
	rows := []diagram{{height: headerRow, paint: func(p *pen) {
		for column, esd := range a.esds {
			p.text(noteText, a.start(column), headerRow/2-2, noteText.clip("write-up "+esd.ID, a.column-stepIndent-4))
		}
	}}}
	for row, label := range labels {
		if event := (row + 1) % len(labels); slices.ContainsFunc(a.esds, func(esd writeUp) bool { return slices.Contains(esd.events, event) }) {
			rows = append(rows, a.row(event, label))
		}
	}
	return stacked(0, rows...)
}

func (a alignment) row(event int, label string) diagram {
	name, width := smallText.bold().wrap(label, a.left-6, 2), a.start(len(a.esds))-stepIndent
	cells, lines := make([][]stepLine, len(a.esds)), len(name)
	for column, esd := range a.esds {
		cells[column] = a.cell(esd, event)
		lines = max(lines, len(cells[column]))
	}
	middle := func(line int) vg.Length { return 4 + stepLeading*(vg.Length(line)+0.5) }
	return diagram{width, stepLeading*vg.Length(lines) + 8, func(p *pen) {
		p.stroke(solid(faint, 0.8), p.polyline(0, 0, width, 0))
		for i, line := range name {
			p.text(smallText.bold(), 0, middle(i), line)
		}
		for column, cell := range cells {
			for i, line := range cell {
				p.text(tinyText.right(), a.start(column)-5, middle(i), line.number)
				a.cast.mark(a.figure, p, a.start(column), middle(i), line.step, line.text)
				p.text(smallText, a.start(column), middle(i), line.text)
			}
		}
	}}
}

// A stepLine is one line of a step. The first has the step's number.
type stepLine struct {
	text, number string
	step         stepID
}

// cell returns the lines of a write-up's steps of one event.
func (a alignment) cell(esd writeUp, event int) (lines []stepLine) {
	shown := 0
	for i, step := range esd.Steps {
		if esd.events[i] != event {
			continue
		}
		if shown++; shown > maxCellSteps {
			return append(lines, stepLine{text: "and more"})
		}
		number := strconv.Itoa(esd.Position(i))
		for _, line := range smallText.wrap(cmp.Or(oneLine(step.Text), "–"), a.column-stepIndent-4, 4) {
			lines, number = append(lines, stepLine{line, number, stepID{esd.ID, esd.Position(i)}}), ""
		}
	}
	return lines
}
