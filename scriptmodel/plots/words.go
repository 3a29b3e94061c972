package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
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
	title, df := titled("Top words", r), r.TopWords(wordsShown)
	if df.Nrow() == 0 {
		return notice(title, "No event has a word.")
	}
	events, ranks := table.Ints(df, "event"), table.Ints(df, "rank")
	words, probability := df.Col("word").Records(), df.Col("probability").Float()
	most, names := slices.Max(probability), eventLabels(r)

	f := newFigure(title, "Each event's commonest words, with their probability in that event.")
	return f.arranging(func(room vg.Length) diagram {
		labels := clipAll(smallText, names, min(labelWidth, room/3))
		left := smallText.widest(labels) + 8
		columns := min(slices.Max(ranks), max(1, int((room-left)/wordCell)))
		return diagram{left + wordCell*vg.Length(columns), wordRow * vg.Length(len(labels)), func(p *pen) {
			middle := func(event int) vg.Length { return wordRow * (vg.Length(event) - 0.5) }
			for e, label := range labels {
				p.text(smallText.right(), left-8, middle(e+1), label)
			}
			// Drawing like things together keeps the SVG small.
			each := func(draw func(row int, x, y vg.Length)) {
				for row, event := range events {
					if ranks[row] <= columns {
						draw(row, left+wordCell*vg.Length(ranks[row]-1), middle(event))
					}
				}
			}
			const width, height = wordCell - 4, wordRow - 4
			each(func(_ int, x, y vg.Length) { p.fill(wash, p.box(x, y-height/2, width, height)) })
			each(func(row int, x, y vg.Length) {
				p.fill(f.shade(mainHue, 0.28), p.box(x, y-height/2, width*vg.Length(probability[row]/most), height))
			})
			each(func(row int, x, y vg.Length) { p.text(smallText, x+3, y, smallText.clip(words[row], width-27)) })
			each(func(row int, x, y vg.Length) {
				p.text(tinyText.right().in(ink), x+width-2, y, percent(probability[row]))
			})
		}}
	})
}

func clipAll(style textStyle, texts []string, width vg.Length) []string {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = style.clip(text, width)
	}
	return clipped
}
