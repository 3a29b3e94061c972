package export

import (
	"fmt"
	"html/template"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// groupTable has no columns unless groups are compared. The result's notes say why not.
func groupTable(r *scriptmodel.Result) dataframe.DataFrame {
	if df, err := r.Groups(""); err == nil {
		return df
	}
	return dataframe.DataFrame{}
}

// groupTotals are all that the report tells of the input's other columns.
type groupTotals struct {
	*contrast.Division
	Column               string
	Comparisons          int
	Differences          []difference
	Figure, NarrowFigure template.HTML
}

type difference struct {
	contrast.Comparison
	GroupName, Points, Chance string
}

func (page *report) compareGroups(r *scriptmodel.Result) error {
	s := fitting.ScriptOf(r)
	column := s.Text.Corpus.GroupColumn
	division, err := contrast.Divide(s.Text.Corpus, column)
	if column == "" || err != nil {
		return nil //nolint:nilerr // The result's notes give the reason.
	}
	all := division.Compare(s)
	totals := &groupTotals{Column: column, Division: division, Comparisons: len(all)}
	for _, c := range all {
		if c.Differs() {
			points := fmt.Sprintf("%+.1f steps (%+.1f to %+.1f)", c.Difference, c.Low, c.High)
			if c.Kind.IsShare() {
				points = fmt.Sprintf("%+.0f points (%+.0f to %+.0f)", 100*c.Difference, 100*c.Low, 100*c.High)
			}
			totals.Differences = append(totals.Differences, difference{c, division.Groups[c.Group].Name, points, fmt.Sprintf("%.2g", c.Adjusted)})
		}
	}
	page.Compared = totals
	if len(s.Events) > maxCards {
		return nil // The table has the differences.
	}
	figure := plots.Groups(r, column)
	if err := draw(&totals.Figure, figure); err != nil {
		return err
	}
	figure.Width = phoneWidth
	return draw(&totals.NarrowFigure, figure)
}
