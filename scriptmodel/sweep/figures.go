package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// Curve draws a score of [Run]'s table against one setting, with a line for each
// scenario. The other settings are averaged out as [BySeed] does it.
func Curve(fits dataframe.DataFrame, score, setting string) *plots.Figure {
	points := Summary(fits, score, "scenario", setting)
	if points.Err != nil {
		return plots.Curves(points, setting, score)
	}
	low, high := points.Col("mean").Float(), points.Col("mean").Float()
	for i, sd := range points.Col("sd").Float() {
		if low[i], high[i] = low[i]-sd, high[i]+sd; strings.HasSuffix(score, "_f1") {
			low[i], high[i] = max(low[i], 0), min(high[i], 1)
		}
	}
	points = points.Rename(score, "mean").CBind(dataframe.New(series.New(low, series.Float, "low"), series.New(high, series.Float, "high")))
	options := []plots.Option{plots.By("scenario"), plots.Interval("low", "high")}
	if !isGrid(fits) {
		options = append(options, plots.Unjoined())
	}
	const wideRange = 20 // on an even axis, a wider one would crowd its small values
	// Text reads as NaN here, and so keeps an even axis.
	if values := points.Col(setting).Float(); len(values) > 0 && slices.Min(values) > 0 && slices.Max(values) >= wideRange*slices.Min(values) {
		options = append(options, plots.LogX())
	}
	figure := plots.Curves(points, setting, score, options...)
	figure.Title, figure.Subtitle = score+" by "+setting, subtitle(fits, nil, setting)
	return figure
}

func heatMap(fits dataframe.DataFrame, score, x, y string) *plots.Figure {
	figure := plots.HeatMap(BySeed(fits, score, x, y), x, y, score)
	figure.Title, figure.Subtitle = fmt.Sprintf("%s by %s and %s", score, x, y), subtitle(fits, []string{"scenarios"}, x, y)
	return figure
}

func overSeeds(fits dataframe.DataFrame) string {
	if slices.Contains(fits.Names(), "seed") && len(groupRows(fits, "seed")) == 1 {
		return "The score with one seed"
	}
	return "Mean ± standard deviation over seeds"
}

// subtitle says what a figure of the shown settings averages over.
func subtitle(fits dataframe.DataFrame, averaged []string, shown ...string) string {
	averaged = append(averaged, slices.DeleteFunc(varied(fits), func(setting string) bool { return slices.Contains(shown, setting) })...)
	text := overSeeds(fits)
	switch {
	case len(averaged) == 0:
	case isGrid(fits):
		text += ", of the average over " + strings.Join(averaged, ", ")
	default:
		text += "; the points also differ in " + strings.Join(averaged, ", ")
	}
	if slices.Contains(fits.Names(), "error") && slices.Max(append(cells(fits.Col("error")), "")) != "" {
		text += ". Failed fits are left out, with those that they would be compared to"
	}
	return text
}
