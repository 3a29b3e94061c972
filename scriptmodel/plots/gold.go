package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Gold counts the labelled steps by learned event and gold label. A perfect
// result has one cell in each row and column.
func Gold(r *scriptmodel.Result) *Figure {
	if err := check("Gold", r); err != nil {
		return failed(err)
	}
	title, s := titled("Gold against learned", r), script.Of(r)
	rows := append(eventLabels(r), noEvent)
	var golds []string
	counts, steps := map[string][]float64{}, 0
	for at := range s.Text.All() {
		if gold := at.Step.Gold; gold != "" {
			if counts[gold] == nil {
				golds, counts[gold] = append(golds, gold), make([]float64, len(rows))
			}
			counts[gold][rowOf(s.Assigned[at.Index], len(rows))]++
			steps++
		}
	}
	if len(golds) == 0 {
		return notice(title, "There is nothing to compare with: the corpus has no gold labels.")
	}
	if len(golds) > maxCategories {
		return failedf("Gold: the corpus has %d gold labels, and at most %d can be drawn", len(golds), maxCategories)
	}
	// Sorting labels by the event that has most of their steps makes a diagonal.
	slices.SortStableFunc(golds, func(a, b string) int {
		return cmp.Or(floats.MaxIdx(counts[a])-floats.MaxIdx(counts[b]), cmp.Compare(floats.Sum(counts[b]), floats.Sum(counts[a])))
	})

	h := heat{columns: golds, format: count, whole: true, columnTitle: "gold label", rowTitle: "learned event", meaning: "steps"}
	for row, label := range rows {
		values, texts := make([]float64, len(golds)), make([]string, len(golds))
		for column, gold := range golds {
			if values[column] = counts[gold][row]; values[column] > 0 {
				texts[column] = count(values[column])
			}
		}
		if most := slices.Max(values); most > 0 {
			h.rows, h.values, h.texts, h.high = append(h.rows, label), append(h.values, values), append(h.texts, texts), max(h.high, most)
		}
	}
	subtitle := fmt.Sprintf("%s. Several cells in a row are labels merged; several in a column are a label split.", note.Count(steps, "labelled step"))
	return h.fill(newFigure(title, credited(subtitle, r)))
}

const noEvent = "no event"

// rowOf counts events from 0, and gives steps with no event the last of the rows.
func rowOf(event, rows int) int { return (event + rows - 1) % rows }
