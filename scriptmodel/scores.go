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

func (r *Result) confusion() scoring.Confusion {
	return scoring.NewConfusion(scoring.StepsOf(r.script()))
}

// Confusion counts the labelled steps by gold label and event:
// gold, event, name, steps, share_of_gold, share_of_event.
//
// It has a row for each pair that occurs. The labels come in their usual order,
// each with its largest event first. Event 0 is no event.
func (r *Result) Confusion() dataframe.DataFrame {
	rows := table.New(table.Text("gold"), table.Int("event"), table.Text("name"), table.Int("steps"), table.Float("share_of_gold"), table.Float("share_of_event"))
	for _, cells := range r.confusion().Labels {
		for _, c := range cells {
			rows.Add(c.Gold, c.Event, r.script().Name(c.Event), c.Steps, c.OfGold, c.OfEvent)
		}
	}
	return rows.Frame()
}

// GoldScores scores each gold label by B-cubed over its steps:
// gold, steps, event, name, precision, recall, f1, wrong, confused_with.
//
// The event is the one with most of them. A low precision means that the label
// was merged with others, and a low recall that it was split. Wrong counts its
// [Result.Mistakes], and confused_with is the label that they most often went to.
func (r *Result) GoldScores() dataframe.DataFrame {
	rows := table.New(table.Text("gold"), table.Int("steps"), table.Int("event"), table.Text("name"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Int("wrong"), table.Text("confused_with"))
	c := r.confusion()
	for _, s := range c.Scores() {
		rows.Add(s.Gold, s.Steps, c.Home(s.Gold), r.script().Name(c.Home(s.Gold)), s.Precision, s.Recall, s.F1, s.Wrong, s.ConfusedWith)
	}
	return rows.Frame()
}

// Mistakes lists the labelled steps that are wrong:
// esd, position, text, gold, event, name, fault, confused_with. The fault is
//
//	merged    its event's commonest label is another, which is confused_with
//	split     its event is of its own label, but another has more of that label
//	no event  it was given none
func (r *Result) Mistakes() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("gold"),
		table.Int("event"), table.Text("name"), table.Text("fault"), table.Text("confused_with"))
	s, c := r.script(), r.confusion()
	for at := range s.Text.All() {
		event := s.Assigned[at.Index]
		if fault, with := c.Judge(at.Step.Gold, event); at.Step.Gold != "" && fault != "" {
			rows.Add(at.ID, at.Position, at.Step.Text, at.Step.Gold, event, s.Name(event), string(fault), with)
		}
	}
	return rows.Frame()
}
