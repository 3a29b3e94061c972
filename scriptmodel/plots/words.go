package plots

import (
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

const (
	wordsShown           = 5
	wordCell   vg.Length = 88
	wordRow    vg.Length = 19
)

// TopWords draws each event's five commonest words, with a bar behind each for
// its probability in the event. A narrow figure has as many as fit.
func TopWords(r *scriptmodel.Result) *Figure {
	if err := check("TopWords", r); err != nil {
		return failed(err)
	}
	title, events, names := titled("Top words", r), fitting.ScriptOf(r).Events, eventLabels(r)
	most, longest := 0.0, 0
	for _, event := range events {
		for _, word := range event.Words {
			most, longest = max(most, word.Probability), max(longest, len(event.Words))
		}
	}
	if longest == 0 {
		return notice(title, "No event has a word.")
	}
	f := newFigure(title, "Each event's commonest words, with their probability in that event.")
	return f.arranging(func(room vg.Length) diagram {
		labels := make([]string, len(names))
		for e, name := range names {
			labels[e] = smallText.clip(name, min(labelWidth, room/3))
		}
		left := smallText.widest(labels) + 8
		columns := min(longest, wordsShown, max(1, int((room-left)/wordCell)))
		return diagram{left + wordCell*vg.Length(columns), wordRow * vg.Length(len(labels)), func(p *pen) {
			middle := func(event int) vg.Length { return wordRow * (vg.Length(event) - 0.5) }
			for e, label := range labels {
				p.text(smallText.right(), left-8, middle(e+1), label)
			}
			// Drawing like things together keeps the SVG small.
			each := func(draw func(word script.Word, x, y vg.Length)) {
				for e, event := range events {
					for rank, word := range event.Words[:min(len(event.Words), columns)] {
						draw(word, left+wordCell*vg.Length(rank), middle(e+1))
					}
				}
			}
			const width, height = wordCell - 4, wordRow - 4
			each(func(_ script.Word, x, y vg.Length) { p.fill(wash, p.box(x, y-height/2, width, height)) })
			each(func(word script.Word, x, y vg.Length) {
				p.fill(f.shade(mainHue, 0.28), p.box(x, y-height/2, width*vg.Length(word.Probability/most), height))
			})
			each(func(word script.Word, x, y vg.Length) { p.text(smallText, x+3, y, smallText.clip(word.Word, width-27)) })
			each(func(word script.Word, x, y vg.Length) {
				p.text(tinyText.right().in(ink), x+width-2, y, table.Percent(word.Probability))
			})
		}}
	})
}
