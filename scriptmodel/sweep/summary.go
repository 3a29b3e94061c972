package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/stat"
)

// BySeed averages a score of [Run]'s table over everything but the seed and
// the columns by. Its columns are by, seed and score. In a curve drawn from
// it, the spread is that of the seeds alone. Missing scores are left out.
func BySeed(fits dataframe.DataFrame, score string, by ...string) dataframe.DataFrame {
	keys, groups := group(fits, score, append(slices.Clip(by), "seed"))
	means := make([]float64, len(groups))
	for i, values := range groups {
		means[i] = stat.Mean(values, nil)
	}
	return keys.Mutate(series.New(means, series.Float, score))
}

// Summary reduces [BySeed] to a row for each combination of the columns by,
// followed by the columns mean, sd (missing for one seed) and seeds.
func Summary(fits dataframe.DataFrame, score string, by ...string) dataframe.DataFrame {
	keys, groups := group(BySeed(fits, score, by...), score, by)
	if keys.Err != nil {
		return keys
	}
	means, deviations, seeds := make([]float64, len(groups)), make([]any, len(groups)), make([]int, len(groups))
	for i, values := range groups {
		means[i], seeds[i] = stat.Mean(values, nil), len(values)
		if len(values) > 1 {
			deviations[i] = stat.StdDev(values, nil)
		}
	}
	var columns []series.Series
	for _, name := range by {
		columns = append(columns, keys.Col(name))
	}
	return dataframe.New(append(columns,
		series.New(means, series.Float, "mean"),
		series.New(deviations, series.Float, "sd"),
		series.New(seeds, series.Int, "seeds"))...)
}

// group returns the distinct rows of the columns by, as first met, and the
// scores of each. gota's own GroupBy has a random order and colliding keys.
func group(df dataframe.DataFrame, score string, by []string) (keys dataframe.DataFrame, groups [][]float64) {
	if df.Err != nil {
		return df, nil
	}
	columns := make([]series.Series, len(by)+1)
	for i, name := range append(slices.Clip(by), score) {
		if columns[i] = df.Col(name); columns[i].Err != nil {
			return dataframe.DataFrame{Err: fmt.Errorf("no column %q among %q", name, df.Names())}, nil
		}
	}
	firstRows, index := []int{}, map[string]int{}
	for row, value := range columns[len(by)].Float() {
		if math.IsNaN(value) {
			continue
		}
		id := ""
		for _, column := range columns[:len(by)] {
			id += fmt.Sprintf("%#v,", column.Val(row))
		}
		if _, ok := index[id]; !ok {
			index[id] = len(groups)
			firstRows, groups = append(firstRows, row), append(groups, nil)
		}
		groups[index[id]] = append(groups[index[id]], value)
	}
	return dataframe.New(columns...).Subset(firstRows), groups
}
