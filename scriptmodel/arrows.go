package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

// Arrows returns the script's graph, a row for each common way from one event
// directly to another, with at most steps of no event between. A way is common if a
// fifth of the ESDs with its first event take it, or if it is a branch.
//
//	from, to, from_name, to_name
//	kind         "then"; "either order"; "one or the other", for a branch; or
//	             "again", for a way back to an event that the ESD has had
//	esds, share  how many ESDs go that way, and their part of those with from
//	probability  that from first comes before to, as in [Result.Precedence]
//	wait         the median time between the two steps in seconds, if they have times
func (r *Result) Arrows() dataframe.DataFrame {
	rows := table.New(table.Int("from"), table.Int("to"), table.Text("from_name"), table.Text("to_name"), table.Text("kind"),
		table.Int("esds"), table.Float("share"), table.Float("probability"), table.Float("wait"))
	s := r.script()
	for _, a := range s.Graph().Arrows {
		rows.Add(a.From, a.To, s.Name(a.From), s.Name(a.To), string(a.Kind), a.ESDs, a.Share, a.Probability, a.Wait)
	}
	return rows.Frame()
}
