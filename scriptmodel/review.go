package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
)

// Review returns [Result.Questions] as a table to fill in and give to
// [Result.Corrections]. It has the columns of [Result.Assignments], an empty
// column answer, and the steps before and after.
func (r *Result) Review(n int) dataframe.DataFrame { return edit.Review(r.script(), n).Frame() }

// ReviewPairs returns up to n pairs of events that may be one, the likeliest
// first: event, other, name, other_name, probability, esds. Esds counts the
// write-ups that have both, which speak against a merge. A log has no pairs.
func (r *Result) ReviewPairs(n int) dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Int("other"), table.Text("name"), table.Text("other_name"), table.Float("probability"), table.Int("esds"))
	s := r.script()
	pairs := edit.Pairs(s)
	for _, p := range pairs[:min(max(n, 0), len(pairs))] {
		rows.Add(p.Event, p.Other, s.Name(p.Event), s.Name(p.Other), p.Probability, s.Together(p.Event, p.Other))
	}
	return rows.Frame()
}
