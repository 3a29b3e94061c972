package experiments

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// compare sets the systems' scores beside the published ones. It lists our scenarios
// and their average, then those that only the thesis has and its own average. The
// thesis's are the ones on which it reports the system named by coverage.
//
// The figure has our F1 for each scenario, or of several tasks the averages. The published
// values stay in the table: bars side by side would pass for one measurement.
func (l *lab) compare(tasks []Task, coverage system, systems []system, notes ...string) (Item, error) {
	rows := table.New(table.Text("task"), table.Text("scenario"), table.Text("system"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Float("f1_sd"),
		table.Float("all_pairs_f1"), table.Float("all_pairs_sd"),
		table.Float("published_precision"), table.Float("published_recall"), table.Float("published_f1"),
		table.Float("f1_low"), table.Float("f1_high"), table.Text(remarkColumn))
	bars := table.New(table.Text("label"), table.Text("series"), table.Float("F1"), table.Float("low"), table.Float("high"))
	published, subjects := readPublished(), map[string][]*subject{average: l.scored}
	var names []string
	for _, sub := range l.scored {
		names, subjects[sub.name] = append(names, sub.name), []*subject{sub}
	}
	var drawn []system
	for _, task := range tasks {
		theirs := published.scenarios(coverage, task)
		for _, name := range numeric.Distinct(slices.Concat(names, []string{average}, theirs, []string{publishedAverage})) {
			for _, s := range systems {
				ours, allPairs := l.summarize(s, 0, thesisMeasure(task), subjects[name]...), l.summarize(s, 0, measure{task: task}, subjects[name]...)
				if !thesisMeasure(task).onPairs {
					allPairs.F1, allPairs.spread = math.NaN(), math.NaN()
				}
				remark, quoted := tuning(ours.of, s), []string{}
				switch {
				case name == average:
					remark = joined("; ", "over "+namesOf(ours.of), remark)
				case name == publishedAverage:
					remark, quoted = "over the thesis's "+strings.Join(theirs, ", "), theirs
				case slices.Contains(theirs, name):
					quoted = []string{name}
				}
				if printed := published.mean(quoted, s, task); !math.IsNaN(ours.F1) || !math.IsNaN(allPairs.F1) || !math.IsNaN(printed.F1) {
					rows.Add(string(task), name, string(s), ours.Precision, ours.Recall, ours.F1, ours.spread,
						allPairs.F1, allPairs.spread, printed.Precision, printed.Recall, printed.F1, ours.low, ours.high, remark)
				}
				if label := barLabel(tasks, task, name); label != "" && !math.IsNaN(ours.F1) {
					bars.Add(label, s.ours(), ours.F1, ours.low, ours.high)
					drawn = append(drawn, s)
				}
			}
		}
	}
	it := Item{Table: new(rows.Frame()), Note: sentences(append(notes, l.tuningNote(systems...), l.intervalNote(), publishedNote)...)}
	subtitle := "Whiskers are 95% intervals that cover " + l.covered() + "."
	switch {
	case len(tasks) > 1:
		it.Data, subtitle = l.participantData(), "Means over the scenarios. "+subtitle
	case tasks[0] == participantsTask:
		it.Data, *it.Table = l.participantData(), it.Table.Drop([]string{"task", "all_pairs_f1", "all_pairs_sd"})
	default:
		*it.Table = it.Table.Drop("task")
	}
	if len(drawn) > 0 {
		it.Figure = plots.Bars(bars.Frame(), "label", "F1", plots.By("series"), plots.Interval("low", "high"))
		it.Figure.Subtitle, it.Figure.Palette = subtitle, l.colours(numeric.Distinct(drawn)...)
	}
	return it, nil
}

// barLabel is empty for a row that is not drawn.
func barLabel(tasks []Task, task Task, scenario string) string {
	switch {
	case len(tasks) == 1:
		return scenario
	case scenario == average:
		return string(task)
	}
	return ""
}

// colours gives each system the one that it has in every figure. The first five
// are Okabe and Ito's, and the two floors are muted.
func (l *lab) colours(systems ...system) (palette []color.Color) {
	order := l.withOwn(full, r10, r11, noGMM, noCovar, position, sameHead)
	all := []uint32{0x0072b2, 0xd55e00, 0xe69f00, 0x009e73, 0xcc79a7, 0x999999, 0xb8a88a, 0x56b4e9, 0x882255, 0x999933, 0x6655bb}
	for _, s := range systems {
		rgb := all[slices.Index(order, s)%len(all)]
		palette = append(palette, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
	}
	return palette
}
