package plots

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	typicalESDs = 4
	maxAligned  = 12
	// maxCellSteps is the most steps of one write-up shown for one event.
	maxCellSteps = 6

	eventColumn vg.Length = 128
	esdColumn   vg.Length = 144
	stepIndent  vg.Length = 16
	headerRow   vg.Length = 18
	stepLeading vg.Length = 12.5
)

// Aligned sets four typical write-ups side by side, with a row for each event
// and the participants coloured, as in Table 1.1 of Frermann (2013).
func Aligned(r *scriptmodel.Result) *Figure { return AlignedESDs(r) }

// AlignedESDs is [Aligned] for the write-ups with the given ids, up to 12.
func AlignedESDs(r *scriptmodel.Result, ids ...string) *Figure {
	if err := check("Aligned", r); err != nil {
		return failed(err)
	}
	if len(ids) > maxAligned {
		return failedf("AlignedESDs: %d write-ups are asked for, and at most %d can be drawn", len(ids), maxAligned)
	}
	df := r.Assignments()
	all, events, texts := groups(df.Col("esd").Records()), table.Ints(df, "event"), df.Col("text").Records()
	var esds []group
	for _, id := range ids {
		i := slices.IndexFunc(all, func(g group) bool { return g.name == id })
		if i < 0 {
			return failedf("AlignedESDs: the corpus has no write-up %q; its first is %q", id, all[0].name)
		}
		esds = append(esds, all[i])
	}
	if len(ids) == 0 {
		esds = typical(all, events)
	}

	f := newFigure(titled("Aligned write-ups", r), credited("A column for each write-up and a row for each event. A step's number is its place in its write-up.", r))
	a := alignment{figure: f, esds: esds, labels: append(eventLabels(r), noEvent), cast: newHighlighter(r, esds)}
	a.cells = matrix(len(a.labels), len(esds), []stepLine(nil))
	for column, esd := range esds {
		steps := make([]int, len(a.labels))
		for i, step := range esd.rows {
			row := rowOf(events[step], len(a.labels))
			cell := &a.cells[row][column]
			if steps[row]++; steps[row] <= maxCellSteps {
				*cell = append(*cell, stepLines(texts[step], i+1)...)
			} else if steps[row] == maxCellSteps+1 {
				*cell = append(*cell, stepLine{text: "and more"})
			}
		}
	}
	a.cast.explain(f)
	height := headerRow
	for row := range a.labels {
		height += a.height(row)
	}
	return f.showing(diagram{a.width(), height, a.paint})
}

// typical picks the write-ups with the most common events and the fewest other
// steps, and returns them in the corpus's order.
func typical(esds []group, events []int) []group {
	distinct, having := make([][]int, len(esds)), map[int]float64{}
	for d, esd := range esds {
		for _, step := range esd.rows {
			if e := events[step]; e > 0 && !slices.Contains(distinct[d], e) {
				distinct[d] = append(distinct[d], e)
				having[e]++
			}
		}
	}
	score := map[string]float64{}
	for d, esd := range esds {
		for _, e := range distinct[d] {
			score[esd.name] += having[e] / float64(len(esds))
		}
		score[esd.name] -= 0.3 * float64(len(esd.rows))
	}
	best := slices.Clone(esds)
	slices.SortStableFunc(best, func(a, b group) int { return cmp.Compare(score[b.name], score[a.name]) })
	best = best[:min(len(best), typicalESDs)]
	slices.SortFunc(best, func(a, b group) int { return a.rows[0] - b.rows[0] })
	return best
}

// A stepLine is one line of the step at a position.
type stepLine struct {
	text     string
	position int
	first    bool
}

func stepLines(text string, position int) []stepLine {
	lines := []stepLine{{position: position, first: true}}
	for i, line := range smallText.wrap(text, esdColumn-stepIndent-6, 4) {
		lines = append(lines[:i], stepLine{line, position, i == 0})
	}
	return lines
}

type alignment struct {
	figure *Figure
	esds   []group
	labels []string
	cells  [][][]stepLine
	cast   highlighter
}

func (a alignment) width() vg.Length { return eventColumn + esdColumn*vg.Length(len(a.esds)) }

func (a alignment) label(row int) []string {
	return smallText.bold().wrap(a.labels[row], eventColumn-10, 2)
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
		p.text(noteText, eventColumn+esdColumn*vg.Length(column)+stepIndent, headerRow/2-2, noteText.clip("write-up "+esd.name, esdColumn-stepIndent-6))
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
			x := eventColumn + esdColumn*vg.Length(column) + stepIndent
			for i, line := range cell {
				if line.first {
					p.text(tinyText.right(), x-5, middle(i), strconv.Itoa(line.position))
				}
				a.cast.mark(a.figure, p, x, middle(i), stepID{a.esds[column].name, line.position}, line.text)
				p.text(smallText, x, middle(i), line.text)
			}
		}
		top += height
	}
}
