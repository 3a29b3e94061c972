package plots

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// Gold counts the labelled steps by learned event and gold label. A perfect
// result has one cell in each row and column.
func Gold(r *scriptmodel.Result) *Figure {
	if err := check("Gold", r); err != nil {
		return failed(err)
	}
	title, s := titled("Gold against learned", r), fitting.ScriptOf(r)
	rows := append(eventLabels(r), noEvent)
	var golds []string
	byRow, hasSteps, steps := map[string][]float64{}, map[int]bool{}, 0
	for at := range s.Text.All() {
		if gold := at.Step.Gold; gold != "" {
			if byRow[gold] == nil {
				golds, byRow[gold] = append(golds, gold), make([]float64, len(rows))
			}
			row := rowOf(s.Assigned[at.Index], len(rows))
			byRow[gold][row]++
			hasSteps[row], steps = true, steps+1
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
		return cmp.Or(floats.MaxIdx(byRow[a])-floats.MaxIdx(byRow[b]), cmp.Compare(floats.Sum(byRow[b]), floats.Sum(byRow[a])))
	})

	used := slices.Sorted(maps.Keys(hasSteps))
	h := counts(numeric.Pick(rows, used), golds, func(row, column int) float64 { return byRow[golds[column]][used[row]] })
	h.columnTitle, h.rowTitle, h.meaning = "gold label", "learned event", "steps"
	subtitle := fmt.Sprintf("%s. Several cells in a row are labels merged; several in a column are a label split.", note.Count(steps, "labelled step"))
	return h.fill(newFigure(title, credited(subtitle, r)))
}

const noEvent = "no event"

// rowOf counts events from 0, and gives steps with no event the last of the rows.
func rowOf(event, rows int) int { return (event + rows - 1) % rows }
