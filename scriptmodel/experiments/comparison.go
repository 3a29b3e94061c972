package experiments

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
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
	remark         string
}

// compare lists our scenarios and their average, then those that only the
// thesis has and its own average. The thesis's are the ones on which it reports
// the system named by coverage.
func (l *lab) compare(tasks []Task, coverage system, systems ...system) []line {
	published := readPublished()
	subjects := map[string][]*subject{average: l.scored}
	var names []string
	for _, sub := range l.scored {
		names, subjects[sub.name] = append(names, sub.name), []*subject{sub}
	}
	var lines []line
	for _, task := range tasks {
		theirs := published.scenarios(coverage, task)
		for _, name := range numeric.Distinct(slices.Concat(names, []string{average}, theirs, []string{publishedAverage})) {
			for _, s := range systems {
				next := line{
					scenario: name, system: s, task: task, published: published.mean(nil, s, task),
					ours:     l.summarize(s, 0, thesisMeasure(task), subjects[name]...),
					allPairs: l.summarize(s, 0, measure{task: task}, subjects[name]...),
				}
				next.remark = tuning(next.ours.of, s)
				switch {
				case name == average:
					next.remark = joined("; ", "over "+namesOf(next.ours.of), next.remark)
				case name == publishedAverage:
					next.published, next.remark = published.mean(theirs, s, task), "over the thesis's "+strings.Join(theirs, ", ")
				case slices.Contains(theirs, name):
					next.published = published.mean([]string{name}, s, task)
				}
				if !thesisMeasure(task).onPairs {
					next.allPairs = l.summarize(s, 0, measure{})
				}
				if !math.IsNaN(next.ours.F1) || !math.IsNaN(next.allPairs.F1) || !math.IsNaN(next.published.F1) {
					lines = append(lines, next)
				}
			}
		}
	}
	return lines
}

// comparisonItem has the table of all lines, without the given columns.
func (l *lab) comparisonItem(lines []line, note string, without ...string) Item {
	rows := table.New(table.Text("task"), table.Text("scenario"), table.Text("system"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Float("f1_sd"),
		table.Float("all_pairs_f1"), table.Float("all_pairs_sd"),
		table.Float("published_precision"), table.Float("published_recall"), table.Float("published_f1"),
		table.Float("f1_low"), table.Float("f1_high"), table.Text(remarkColumn))
	var systems []system
	for _, x := range lines {
		rows.Add(string(x.task), x.scenario, string(x.system), x.ours.Precision, x.ours.Recall, x.ours.F1, x.ours.spread,
			x.allPairs.F1, x.allPairs.spread, x.published.Precision, x.published.Recall, x.published.F1, x.ours.low, x.ours.high, x.remark)
		systems = append(systems, x.system)
	}
	df := rows.Frame()
	if len(without) > 0 {
		df = df.Drop(without)
	}
	return Item{Table: &df, Note: sentences(note, l.tuningNote(numeric.Distinct(systems)...), l.intervalNote(), publishedNote)}
}

// comparisonBars draws our F1 for the lines that have a label. The published
// values stay in the table: bars side by side would pass for one measurement.
func (l *lab) comparisonBars(lines []line, label func(line) string) *plots.Figure {
	rows := table.New(table.Text("label"), table.Text("series"), table.Float("F1"), table.Float("low"), table.Float("high"))
	var systems []system
	for _, x := range lines {
		if label(x) != "" && !math.IsNaN(x.ours.F1) {
			rows.Add(label(x), x.system.ours(), x.ours.F1, x.ours.low, x.ours.high)
			systems = append(systems, x.system)
		}
	}
	df := rows.Frame()
	if df.Nrow() == 0 {
		return nil
	}
	f := plots.Bars(df, "label", "F1", plots.By("series"), plots.Interval("low", "high"))
	f.Subtitle, f.Palette = "Whiskers are 95% intervals that cover "+l.covered()+".", l.colours(numeric.Distinct(systems)...)
	return f
}

// colours gives each system the one that it has in every figure. The first five
// are Okabe and Ito's, and the two floors are muted.
func (l *lab) colours(systems ...system) (palette []color.Color) {
	order := l.withOwn([]system{full, r10, r11, noGMM, noCovar, position, sameHead})
	all := []uint32{0x0072b2, 0xd55e00, 0xe69f00, 0x009e73, 0xcc79a7, 0x999999, 0xb8a88a, 0x56b4e9, 0x882255, 0x999933, 0x6655bb}
	for _, s := range systems {
		rgb := all[slices.Index(order, s)%len(all)]
		palette = append(palette, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
	}
	return palette
}

func byScenario(x line) string { return x.scenario }
