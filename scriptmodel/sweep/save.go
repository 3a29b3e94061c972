package sweep

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// Save writes the tables and figures of `scriptmodel sweep` into dir, in the
// place of an earlier sweep's. A user's own file in the way goes to a backup.
func Save(fits dataframe.DataFrame, dir string) error {
	if err := needColumns(fits, []string{"scenario", "seed", events, labelFree, heldOut}); err != nil {
		return err
	}
	summary := func(fits dataframe.DataFrame, score string) dataframe.DataFrame {
		return Summary(fits, score, append([]string{"scenario"}, varied(fits)...)...)
	}
	return outdir.Write(dir, outdir.Sweep(), func(dir string) error {
		err := errors.Join(
			table.SaveCSV(filepath.Join(dir, "sweep.csv"), fits),
			table.SaveCSV(filepath.Join(dir, "summary.csv"), stack(fits, summary, events, heldOut, labelFree)),
			table.SaveCSV(filepath.Join(dir, "best.csv"), stack(fits, Best, events, labelFree)),
			table.SaveCSV(filepath.Join(dir, "importance.csv"), stack(fits, Importance, events, labelFree)),
		)
		for name, figure := range figures(fits) {
			if err == nil && figure.Err() == nil { // Failed fits may leave nothing to draw.
				err = figure.Save(filepath.Join(dir, name))
			}
		}
		return err
	})
}

// stack joins the scores' tables, under a first column that names the score.
func stack(fits dataframe.DataFrame, tabulate func(dataframe.DataFrame, string) dataframe.DataFrame, scores ...string) (all dataframe.DataFrame) {
	for i, score := range scores {
		rows := tabulate(fits, score)
		rows = dataframe.New(series.New(slices.Repeat([]string{score}, rows.Nrow()), series.String, "score")).CBind(rows)
		if i > 0 {
			rows = all.RBind(rows)
		}
		all = rows
	}
	return all
}

// figures returns, by file name, a curve for each varied setting and a heat
// map for each two. A random search would leave nearly all of a map empty.
func figures(fits dataframe.DataFrame) map[string]*plots.Figure {
	drawn, settings := map[string]*plots.Figure{}, varied(fits)
	for _, score := range present(fits, events, labelFree, heldOut) {
		for i, x := range settings {
			drawn[fmt.Sprintf("curve-%s-%s.svg", score, x)] = Curve(fits, score, x)
			for _, y := range settings[i+1:] {
				if isGrid(fits) {
					drawn[fmt.Sprintf("heat-%s-%s-%s.svg", score, x, y)] = heatMap(fits, score, x, y)
				}
			}
		}
	}
	return drawn
}
