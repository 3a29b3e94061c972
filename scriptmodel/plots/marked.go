package plots

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	typicalMarked = 2
	// proseWidth holds about 95 characters, beyond which the eye loses the line.
	proseWidth   vg.Length = 460
	proseLeading vg.Length = 17
	// maxProseLines keeps a write-up within a page.
	maxProseLines = 120
)

// Marked draws write-ups as running text, with each step tinted and numbered by
// its event. Steps of no event, such as a story's asides, stay unmarked. It takes
// up to 12 ids, and without any shows two typical write-ups.
func Marked(r *scriptmodel.Result, ids ...string) *Figure {
	if err := check("Marked", r); err != nil {
		return failed(err)
	}
	esds, err := chosenWriteUps(r, ids, typicalMarked)
	if err != nil {
		return failedf("Marked: %w", err)
	}
	f := newFigure(titled("Events in the text", r), credited("Each step is tinted and numbered by its event. Plain text is of no event.", r))
	var events []int
	for _, esd := range esds {
		events = append(events, esd.events...)
	}
	labels := eventLabels(r)
	for _, e := range slices.Compact(slices.Sorted(slices.Values(events))) {
		if e > 0 {
			f.explainFill(labels[e-1], f.tint(e))
		}
	}
	return f.arranging(func(room vg.Length) diagram {
		var paragraphs []diagram
		for _, esd := range esds {
			paragraphs = append(paragraphs, f.paragraph(esd, min(room, proseWidth)))
		}
		return stacked(writeUpGap, paragraphs...)
	})
}

// tint goes round the palette but for black, so that neighbouring events differ.
func (f *Figure) tint(event int) shade {
	hue := (event - 1) % (len(okabeIto()) - 1)
	if hue == blackHue {
		hue++
	}
	return shade{f, hue, 0.26}
}

// A run is the part of a step that is on one line. The first has the event's number.
type run struct {
	text, number string
	event, line  int
	x            vg.Length
}

var eventNumberText = tinyText.bold().in(ink)

func (r run) indent() vg.Length {
	if r.number == "" {
		return 2
	}
	return eventNumberText.width(r.number) + 6
}

func (r run) width() vg.Length { return r.indent() + bodyText.width(r.text) + 2 }

// setRuns breaks a write-up into lines of a width.
func setRuns(esd writeUp, width vg.Length) []run {
	var runs []run
	var next run
	for i, step := range esd.Steps {
		if next.event, next.number = esd.events[i], ""; next.event > 0 {
			next.number = strconv.Itoa(next.event)
		}
		for rest := oneLine(step.Text); rest != ""; {
			if next.line == maxProseLines {
				return append(runs, run{text: "…", line: next.line})
			}
			room := width - next.x - next.indent() - 2
			if word, _, _ := strings.Cut(rest, " "); next.x == 0 || bodyText.width(word) <= room {
				next.text, rest = bodyText.firstLine(rest, room)
				runs = append(runs, next)
				next.x, next.number = next.x+next.width()+2, ""
			}
			if rest != "" {
				next.x, next.line = 0, next.line+1
			}
		}
	}
	return runs
}

func (f *Figure) paragraph(esd writeUp, width vg.Length) diagram {
	runs, lines := setRuns(esd, width), 0
	if len(runs) > 0 {
		lines = runs[len(runs)-1].line + 1
	}
	middle := func(r run) vg.Length { return headerRow + proseLeading*(vg.Length(r.line)+0.4) }
	return diagram{width, headerRow + proseLeading*vg.Length(lines), func(p *pen) {
		p.text(noteText.bold(), 0, headerRow/2-2, noteText.bold().clip("write-up "+esd.ID, width))
		for _, r := range runs {
			if r.event > 0 {
				p.fill(f.tint(r.event), p.roundBox(r.x, middle(r)-7, r.width(), 14, 2))
			}
		}
		for _, r := range runs {
			p.text(eventNumberText, r.x+2.5, middle(r), r.number)
			p.text(bodyText, r.x+r.indent(), middle(r), r.text)
		}
	}}
}
