package plan

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// checkCommas stops at a cell that an unquoted comma may have cut, where its row has
// room for the rest. In rows of one length that fill their last column, a cut cell
// would have overflowed.
func (p *planner) checkCommas(steps []*grid.Column, wide bool) {
	t := p.Table
	if t.Lengths == nil || len(steps) == 0 {
		return
	}
	last, end := slices.Index(t.Columns, steps[len(steps)-1]), t.Columns[len(t.Columns)-1]
	_, _, filled := countValues(end.Cells[:min(len(end.Cells), sampled)])
	ragged := slices.Min(t.Lengths) != slices.Max(t.Lengths)
	if !ragged && !slices.Contains(steps, end) && 2*filled > min(len(t.Rows), sampled) {
		return
	}
	suspects := slices.Clone(t.Spaced)
	// Where other rows end with their step, what follows one needs no space to be its rest.
	if !wide && last >= 0 && last+1 < len(t.Columns) && int(slices.Min(t.Lengths)) == last+1 && !p.reserved[t.Columns[last+1]] {
		for row := range t.Columns[last+1].Cells {
			suspects = append(suspects, grid.Spaced{Row: row, Column: last + 1})
		}
	}
	for _, s := range suspects {
		left, right := t.Columns[s.Column-1].Cell(s.Row), t.Columns[s.Column].Cell(s.Row)
		isStep := slices.Contains(steps, t.Columns[s.Column-1])
		switch {
		case left == "" || right == "" || s.Column-1 > last || columns.IsNumber(right) && !isStep || !isStep && strings.ContainsAny(left, "0123456789"):
		case !ragged && t.Quotes:
			p.Notes.Add(t.Rows[s.Row], "", "took a comma with a space after it for the end of a cell, since the file has other commas in quotes")
		case p.err == nil:
			p.err = t.Rows[s.Row].Errorf("%s and %s look like one cell, cut at its comma: put it in quotes or, if they are two, "+
				"take out any space after the comma and give every row all its commas", grid.Quote(left), grid.Quote(right))
		}
	}
}
