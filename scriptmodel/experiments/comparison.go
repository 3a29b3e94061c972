package experiments

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// A line of a comparison is one system on one task and scenario.
type line struct {
	scenario       string
	system         system
	task           Task
	ours, allPairs summary
	published      metrics.Score
}

// compare lists our scenarios, then those that only the thesis has, then the
// averages. The thesis's are the ones on which it reports the system named by
// coverage.
func (l *lab) compare(tasks []Task, coverage system, systems ...system) ([]line, error) {
	published, err := readPublished()
	if err != nil {
		return nil, err
	}
	subjects := map[string][]*subject{average: l.scored}
	var names []string
	for _, sub := range l.scored {
		names, subjects[sub.name] = append(names, sub.name), []*subject{sub}
	}
	var lines []line
	for _, task := range tasks {
		theirs := published.scenarios(coverage, task)
		for _, name := range distinct(slices.Concat(names, theirs, []string{average})) {
			for _, s := range systems {
				next := line{
					scenario: name, system: s, task: task, published: noScore(),
					ours:     l.summarize(s, 0, thesisMeasure(task), subjects[name]...),
					allPairs: l.summarize(s, 0, measure{task: task}, subjects[name]...),
				}
				switch {
				case name == average:
					next.published = published.mean(theirs, s, task)
				case slices.Contains(theirs, name):
					next.published = published.find(name, s, task)
				}
				if !thesisMeasure(task).onPairs {
					next.allPairs = summary{noScore(), math.NaN()}
				}
				if !math.IsNaN(next.ours.F1) || !math.IsNaN(next.allPairs.F1) || !math.IsNaN(next.published.F1) {
					lines = append(lines, next)
				}
			}
		}
	}
	return lines, nil
}

// comparisonItem has the table of all lines, without the given columns.
func comparisonItem(lines []line, note string, without ...string) Item {
	rows := table.New(table.Text("task"), table.Text("scenario"), table.Text("system"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Float("f1_sd"),
		table.Float("all_pairs_f1"), table.Float("all_pairs_sd"),
		table.Float("published_precision"), table.Float("published_recall"), table.Float("published_f1"))
	for _, x := range lines {
		rows.Add(string(x.task), x.scenario, string(x.system), x.ours.Precision, x.ours.Recall, x.ours.F1, x.ours.spread,
			x.allPairs.F1, x.allPairs.spread, x.published.Precision, x.published.Recall, x.published.F1)
	}
	df := rows.Frame()
	if len(without) > 0 {
		df = df.Drop(without)
	}
	return Item{Table: &df, Note: note + " " + publishedNote}
}

// comparisonBars draws our F1 and the published one, for the lines that have a label.
func comparisonBars(lines []line, label func(line) string) *plots.Figure {
	rows := table.New(table.Text("label"), table.Text("series"), table.Float("F1"), table.Float("sd"))
	for _, x := range lines {
		if label(x) != "" && !math.IsNaN(x.ours.F1) {
			rows.Add(label(x), x.system.ours()+", ours", x.ours.F1, x.ours.spread)
		}
	}
	for _, x := range lines {
		if label(x) != "" && !math.IsNaN(x.published.F1) {
			rows.Add(label(x), string(x.system)+", published", x.published.F1, math.NaN())
		}
	}
	f := plots.Bars(rows.Frame(), "label", "F1", plots.By("series"), plots.Spread("sd"))
	f.Subtitle = "Whiskers: one standard deviation over seeds. Published bars are from Frermann (2013), on other data."
	return f
}

// ourScenario labels the lines of the study's scenarios and of the averages.
func (l *lab) ourScenario(x line) string {
	if x.scenario == average || slices.ContainsFunc(l.scored, func(sub *subject) bool { return sub.name == x.scenario }) {
		return x.scenario
	}
	return ""
}
