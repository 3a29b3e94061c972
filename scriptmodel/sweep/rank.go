package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/table"
)

// allScenarios names the row of [Best] that averages over them.
const allScenarios = "all scenarios"

// Best returns the leading point of each scenario by a score and, if there are
// several, of their average. Its columns are:
//
//   - scenario, each setting that varies, and mean, sd and seeds as in [Summary];
//   - margin, the lead that the seeds' noise alone exceeds one time in twenty,
//     which is missing for one seed;
//   - rivals, the number of other points within that margin;
//   - winner, whether the point beats all those whose scores are not the same.
func Best(fits dataframe.DataFrame, score string) dataframe.DataFrame {
	settings := varied(fits)
	all := Summary(fits, score, append([]string{"scenario"}, settings...)...)
	if all.Err != nil {
		return all
	}
	scenarios := byScenario(all)
	if len(scenarios) > 1 {
		average := Summary(fits, score, settings...)
		names := series.New(slices.Repeat([]string{allScenarios}, average.Nrow()), series.String, "scenario")
		if average.Nrow() > 0 {
			scenarios = append(scenarios, dataframe.New(names).CBind(average))
		}
	}
	leaders, verdicts := all.Subset([]int{}), table.New(table.Float("margin"), table.Int("rivals"), table.Bool("winner"))
	for _, points := range scenarios {
		means, seeds := points.Col("mean").Float(), points.Col("seeds").Float()
		top := floats.MaxIdx(means)
		deviation, freedom := pooled(points)
		margin := math.NaN()
		if freedom > 0 {
			margin = distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * deviation * math.Sqrt(1/seeds[top]+1/slices.Min(seeds))
		}
		rivals, beaten := 0, 0
		for _, mean := range means {
			if lead := means[top] - mean; lead > margin {
				beaten++
			} else if lead > 0 {
				rivals++
			}
		}
		leaders = leaders.RBind(points.Subset(top))
		verdicts.Add(margin, rivals, rivals == 0 && beaten > 0)
	}
	return leaders.CBind(verdicts.Frame())
}

// pooled returns the seeds' standard deviation over the rows of a [Summary],
// and its degrees of freedom.
func pooled(summary dataframe.DataFrame) (deviation, freedom float64) {
	squares, seeds := 0.0, summary.Col("seeds").Float()
	for i, sd := range summary.Col("sd").Float() {
		if seeds[i] > 1 {
			squares, freedom = squares+(seeds[i]-1)*sd*sd, freedom+seeds[i]-1
		}
	}
	return math.Sqrt(squares / freedom), freedom
}

// Importance ranks the settings that vary by how much they matter to a score.
// Its columns are:
//
//   - setting;
//   - effect, the gap between its best and its worst value, with the other
//     settings averaged out, as a mean over the scenarios;
//   - noise, the standard error that the seeds give such a gap, which is missing
//     for one seed and for a random search;
//   - best, the value with the highest mean.
//
// In a random search, a setting's many values are put into three ranges.
func Importance(fits dataframe.DataFrame, score string) dataframe.DataFrame {
	if err := BySeed(fits, score, "scenario").Err; err != nil {
		return dataframe.DataFrame{Err: err}
	}
	ranked := table.New(table.Text("setting"), table.Float("effect"), table.Float("noise"), table.Text("best"))
	grid := isGrid(fits)
	for _, setting := range varied(fits) {
		df := fits
		if !grid {
			df = inRanges(fits, setting)
		}
		var gaps, variances []float64
		for _, values := range byScenario(Summary(df, score, "scenario", setting)) {
			if means := values.Col("mean").Float(); len(means) > 1 {
				deviation, _ := pooled(values)
				gaps = append(gaps, slices.Max(means)-slices.Min(means))
				variances = append(variances, 2*deviation*deviation/slices.Min(values.Col("seeds").Float()))
			}
		}
		overall := Summary(df, score, setting)
		if len(gaps) == 0 || overall.Nrow() == 0 {
			continue // Failed fits leave nothing to compare.
		}
		noise := math.NaN()
		if grid {
			noise = math.Sqrt(stat.Mean(variances, nil))
		}
		ranked.Add(setting, stat.Mean(gaps, nil), noise, cells(overall.Col(setting))[floats.MaxIdx(overall.Col("mean").Float())])
	}
	return ranked.Frame().Arrange(dataframe.RevSort("effect"))
}

// inRanges replaces a setting's numbers by the third of them that each is in.
func inRanges(fits dataframe.DataFrame, setting string) dataframe.DataFrame {
	const ranges = 3
	values := fits.Col(setting).Float()
	sorted := slices.Compact(slices.Sorted(slices.Values(values)))
	if len(sorted) <= ranges || floats.HasNaN(values) {
		return fits
	}
	names := make([]string, len(values))
	for i, value := range values {
		rank, _ := slices.BinarySearch(sorted, value)
		third := rank * ranges / len(sorted)
		first, next := (third*len(sorted)+ranges-1)/ranges, ((third+1)*len(sorted)+ranges-1)/ranges
		names[i] = fmt.Sprintf("%v to %v", sorted[first], sorted[next-1])
	}
	return fits.Mutate(series.New(names, series.String, setting))
}

// varied names the settings of [Run]'s table that have several values.
func varied(fits dataframe.DataFrame) []string {
	return slices.DeleteFunc(identity(fits), func(name string) bool { return name == "scenario" || len(groupRows(fits, name)) < 2 })
}

// isGrid tells whether every combination of the settings' values was tried.
func isGrid(fits dataframe.DataFrame) bool {
	settings, combinations := varied(fits), 1.0
	for _, setting := range settings {
		combinations *= float64(len(groupRows(fits, setting)))
	}
	return combinations == float64(len(groupRows(fits, settings...)))
}

func byScenario(df dataframe.DataFrame) (parts []dataframe.DataFrame) {
	for _, rows := range groupRows(df, "scenario") {
		parts = append(parts, df.Subset(rows))
	}
	return parts
}
