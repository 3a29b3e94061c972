package scriptmodel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

// Metrics scores the result against the corpus's gold labels:
// task, measure, precision, recall, f1, items, f1_low, f1_high. The tasks are
//
//	events        B-cubed over the labelled steps
//	paraphrase    "means the same", over all pairs of them
//	ordering      "happens before", over their pairs from different ESDs
//	participants  B-cubed over mentions, with Cai and Strube's adjustment
//
// A task has no row without gold labels, or without a pair that they say yes to.
// The 95% interval says how far F1 would move on other write-ups, and needs
// three labelled ones.
func (r *Result) Metrics() dataframe.DataFrame {
	rows := table.New(table.Text("task"), table.Text("measure"), table.Float("precision"), table.Float("recall"), table.Float("f1"),
		table.Int("items"), table.Float("f1_low"), table.Float("f1_high"))
	for _, s := range scoring.Of(r.script()) {
		low, high := scoring.F1(s.Score).ScoreInterval()
		rows.Add(s.Task, s.Measure, s.Precision, s.Recall, s.F1, s.Items, low, high)
	}
	return rows.Frame()
}

// Compare tests whether two results of the same labelled write-ups differ, on
// each task of [Result.Metrics]:
// task, first_f1, second_f1, difference, difference_low, difference_high, p.
//
// The difference is the first's lead, with a 95% interval and a two-sided
// p-value. The test is paired by write-up. It compares these two labellings, and
// two seeds of one model often do differ: to compare models, use [CompareRuns].
func Compare(first, second *Result) (dataframe.DataFrame, error) {
	return CompareRuns([]*Result{first}, []*Result{second})
}

// CompareRuns is [Compare] for systems that draw at random, given a few runs of
// each with different seeds. It compares their means, and allows for the seeds
// as well as the write-ups.
func CompareRuns(first, second []*Result) (dataframe.DataFrame, error) {
	var tasks []string
	sides := [2]map[string][]scoring.Score{{}, {}}
	for side, runs := range [][]*Result{first, second} {
		if len(runs) == 0 || slices.Contains(runs, nil) {
			err := errors.New("a result to compare is missing")
			return dataframe.DataFrame{Err: err}, err
		}
		for _, r := range runs {
			if err := checkSameGold(first[0], r); err != nil {
				return dataframe.DataFrame{Err: err}, err
			}
			for _, s := range scoring.Of(r.script()) {
				if sides[side][s.Task] = append(sides[side][s.Task], s.Score); !slices.Contains(tasks, s.Task) {
					tasks = append(tasks, s.Task)
				}
			}
		}
	}
	rows := table.New(table.Text("task"), table.Float("first_f1"), table.Float("second_f1"),
		table.Float("difference"), table.Float("difference_low"), table.Float("difference_high"), table.Float("p"))
	for _, task := range tasks {
		if a, b := sides[0][task], sides[1][task]; len(a) == len(first) && len(b) == len(second) {
			lead := scoring.Lead(a, b)
			low, high := lead.Interval()
			rows.Add(task, scoring.F1(a...).Value, scoring.F1(b...).Value, lead.Value, low, high, lead.P())
		}
	}
	return rows.Frame(), nil
}

func checkSameGold(first, second *Result) error {
	a, b := scoring.StepsOf(first.script()), scoring.StepsOf(second.script())
	if len(a) == 0 || len(a) != len(b) {
		return fmt.Errorf("a paired test needs the same gold labels in both results, but they have %d and %d labelled steps", len(a), len(b))
	}
	for i, step := range a {
		if step.ESD != b[i].ESD || step.Gold != b[i].Gold {
			return fmt.Errorf("a paired test needs the same write-ups with the same gold labels, in the same order, but the results part at the write-up %q",
				first.script().Text.Corpus.ESDs[step.ESD].ID)
		}
	}
	return nil
}
