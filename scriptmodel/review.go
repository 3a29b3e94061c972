package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
)

// Review returns up to n steps that most need a human look, best first, with the
// columns of [Result.Assignments]. Each is typical of many that may be wrong, and
// that would follow its correction: see [Result.Corrections]. A log has none,
// since its steps name their events.
func (r *Result) Review(n int) dataframe.DataFrame {
	s := r.script()
	var steps []int
	if !r.checks.Evidence.Log {
		for _, at := range edit.Review(s, n) {
			steps = append(steps, at.Index)
		}
	}
	return s.AssignmentsOf(steps).Frame()
}

// ReviewPairs returns up to n pairs of events that may be one, the likeliest
// first: event, other, name, other_name, probability, esds. Esds counts the
// write-ups that have both, which speak against a merge. A log has no pairs.
func (r *Result) ReviewPairs(n int) dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Int("other"), table.Text("name"), table.Text("other_name"), table.Float("probability"), table.Int("esds"))
	s := r.script()
	var pairs []edit.Pair
	if !r.checks.Evidence.Log {
		pairs = edit.Pairs(s)
	}
	for _, p := range pairs[:min(max(n, 0), len(pairs))] {
		rows.Add(p.Event, p.Other, s.Name(p.Event), s.Name(p.Other), p.Probability, s.Together(p.Event, p.Other))
	}
	return rows.Frame()
}
