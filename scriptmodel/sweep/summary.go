package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// BySeed averages a score of [Run]'s table over everything but the seed and
// the columns by. Its columns are by, seed and score. In a curve drawn from
// it, the spread is that of the seeds alone.
//
// The averages are over like sets of fits. A scenario and choice of the other
// settings that failed in one row is left out of all, and so is a seed that
// lacks one of its row's fits.
func BySeed(fits dataframe.DataFrame, score string, by ...string) dataframe.DataFrame {
	keys := append(slices.Clip(by), "seed")
	if err := needColumns(fits, append(slices.Clip(keys), score)); err != nil {
		return dataframe.DataFrame{Err: err}
	}
	scores, unusable := fits.Col(score).Float(), incomparable(fits, score, by)
	firstRows, means := []int{}, []float64{}
	for _, rows := range groupRows(fits, keys...) {
		rows = slices.DeleteFunc(rows, unusable)
		if mean := stat.Mean(numeric.Pick(scores, rows), nil); !math.IsNaN(mean) {
			firstRows, means = append(firstRows, rows[0]), append(means, mean)
		}
	}
	return dataframe.New(append(columnsAt(fits, keys, firstRows), series.New(means, series.Float, score))...)
}

// incomparable tells the rows whose context, which is their scenario and settings
// apart from by, lacks a score for some combination of by that has any.
func incomparable(fits dataframe.DataFrame, score string, by []string) func(row int) bool {
	groups := rowKeys(fits, by...)
	contexts := rowKeys(fits, slices.DeleteFunc(identity(fits), func(name string) bool { return slices.Contains(by, name) })...)
	scored, scoredIn, lacking := map[string]bool{}, map[[2]string]bool{}, map[string]bool{}
	for row, missing := range fits.Col(score).IsNaN() {
		if !missing {
			scored[groups[row]], scoredIn[[2]string{groups[row], contexts[row]}] = true, true
		}
	}
	for row, context := range contexts {
		lacking[context] = lacking[context] || scored[groups[row]] && !scoredIn[[2]string{groups[row], context}]
	}
	return func(row int) bool { return lacking[contexts[row]] }
}

// Summary reduces [BySeed] to a row for each combination of the columns by,
// followed by the columns mean, sd (missing for one seed) and seeds.
func Summary(fits dataframe.DataFrame, score string, by ...string) dataframe.DataFrame {
	bySeed := BySeed(fits, score, by...)
	if bySeed.Err != nil {
		return bySeed
	}
	scores, groups := bySeed.Col(score).Float(), groupRows(bySeed, by...)
	firstRows, means, deviations, seeds := make([]int, len(groups)), make([]float64, len(groups)), make([]any, len(groups)), make([]int, len(groups))
	for i, rows := range groups {
		firstRows[i], means[i], seeds[i] = rows[0], stat.Mean(numeric.Pick(scores, rows), nil), len(rows)
		if len(rows) > 1 {
			deviations[i] = stat.StdDev(numeric.Pick(scores, rows), nil)
		}
	}
	return dataframe.New(append(columnsAt(bySeed, by, firstRows),
		series.New(means, series.Float, "mean"),
		series.New(deviations, series.Float, "sd"),
		series.New(seeds, series.Int, "seeds"))...)
}

// identity names the columns that say, with the seed, which fit a row is.
func identity(fits dataframe.DataFrame) []string {
	names := fits.Names()
	return names[:max(0, slices.Index(names, "seed"))]
}

func needColumns(df dataframe.DataFrame, names []string) error {
	for _, name := range names {
		if df.Err == nil && !slices.Contains(df.Names(), name) {
			return fmt.Errorf("no column %q among %q", name, df.Names())
		}
	}
	return df.Err
}

// groupRows returns the rows of each distinct combination of the columns, as first
// met. gota's own GroupBy has a random order and colliding keys.
func groupRows(df dataframe.DataFrame, by ...string) [][]int {
	return numeric.Groups(rowKeys(df, by...))
}

func rowKeys(df dataframe.DataFrame, by ...string) []string {
	ids := make([]string, df.Nrow())
	for _, name := range by {
		for row, cell := range cells(df.Col(name)) {
			ids[row] += fmt.Sprintf("%q", cell)
		}
	}
	return ids
}

// cells is a column as text. Its own Records would round small numbers to 0.
func cells(column series.Series) []string {
	texts := make([]string, column.Len())
	for i := range texts {
		texts[i] = fmt.Sprint(column.Val(i))
	}
	return texts
}

func columnsAt(df dataframe.DataFrame, names []string, rows []int) (columns []series.Series) {
	for _, name := range names {
		columns = append(columns, df.Col(name).Subset(rows))
	}
	return columns
}
