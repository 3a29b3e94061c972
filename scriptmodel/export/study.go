package export

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// So many can be checked in half an hour.
const stepsToReview, pairsToReview = 100, 10

func reviewTable(s *script.Script) script.Table { return edit.Review(s, stepsToReview) }

func pairTable(r *scriptmodel.Result) dataframe.DataFrame { return r.ReviewPairs(pairsToReview) }

// editTable has no columns for a result as it was fitted.
func editTable(r *scriptmodel.Result) dataframe.DataFrame {
	if len(r.Edits()) == 0 {
		return dataframe.DataFrame{}
	}
	rows := table.New(table.Int("edit"), table.Text("kind"), table.Text("outcome"))
	for i, e := range r.Edits() {
		rows.Add(i+1, string(e.Kind), e.Outcome)
	}
	return rows.Frame()
}
