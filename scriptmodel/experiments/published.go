package experiments

import (
	_ "embed" // for the published scores
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Our means and the thesis's are over different scenarios, so they never share a row.
const average, publishedAverage = "Average", "Published average"

// publishedNote goes with every item that quotes the thesis.
const publishedNote = "Published values are those of Frermann (2013), on the thesis's own corpora and labels: they are context, not the same measurement."

//go:embed published_scores.csv
var publishedCSV string

type publishedRow struct {
	scenario string
	system   system
	task     Task
	score    metrics.Score
}

type publishedRows []publishedRow

// readPublished drops errors, since the file is ours and a test adds up its every number.
func readPublished() (rows publishedRows) {
	reader := csv.NewReader(strings.NewReader(publishedCSV))
	reader.Comment = '#'
	records, _ := reader.ReadAll()
	for _, cells := range records[1:] {
		row := publishedRow{scenario: cells[0], system: system(cells[1]), task: Task(cells[2])}
		for i, to := range []*float64{&row.score.Precision, &row.score.Recall, &row.score.F1} {
			*to, _ = strconv.ParseFloat(cells[3+i], 64)
		}
		rows = append(rows, row)
	}
	return rows
}

// scenarios lists those on which the thesis reports a system's task.
func (rows publishedRows) scenarios(s system, task Task) (names []string) {
	for _, row := range rows {
		if row.system == s && row.task == task && row.scenario != average {
			names = append(names, row.scenario)
		}
	}
	return names
}

// mean averages the printed values of some scenarios. It is NaN if there are none.
func (rows publishedRows) mean(scenarios []string, s system, task Task) metrics.Score {
	var precision, recall, f1 []float64
	for _, row := range rows {
		if row.system == s && row.task == task && slices.Contains(scenarios, row.scenario) {
			precision, recall, f1 = append(precision, row.score.Precision), append(recall, row.score.Recall), append(f1, row.score.F1)
		}
	}
	return metrics.Score{Precision: mean(precision), Recall: mean(recall), F1: mean(f1)}
}
