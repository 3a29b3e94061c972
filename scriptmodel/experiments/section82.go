package experiments

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func (l *lab) ablations() (Item, error) {
	return l.compare([]Task{Paraphrase, Ordering, participantsTask}, noGMM, []system{full, noGMM, noCovar},
		"BS is the full model. Without the GMM the events' numbers are arbitrary, so its ordering is chance.", l.pairsNote(), l.lacking(),
		"The published paraphrase F1 of -COVAR on Ret. Food is not the harmonic mean of its row, and is quoted as printed. The published averages are means of the printed rows.")
}

// sizes lists the numbers of ESDs that every scenario exceeds, and 0 for all.
// They double, and span the thesis's small corpora, of 15 to 21 ESDs.
func (l *lab) sizes() []int {
	return slices.DeleteFunc([]int{10, 20, 40, 0}, func(n int) bool {
		return slices.ContainsFunc(l.scored, func(sub *subject) bool { return len(sub.corpus.ESDs) <= n })
	})
}

// meanESDs is n, or for 0 the scenarios' mean size.
func (l *lab) meanESDs(n int) int {
	if n > 0 {
		return n
	}
	for _, sub := range l.scored {
		n += len(sub.corpus.ESDs)
	}
	return int(math.Round(float64(n) / float64(len(l.scored))))
}

func (l *lab) priorBySize() (Item, error) {
	rows := table.New(table.Int("esds"), table.Text("measure"), table.Float("full_f1"), table.Float("full_sd"),
		table.Float("no_covar_f1"), table.Float("no_covar_sd"), table.Float("gain"), table.Float("gain_low"), table.Float("gain_high"))
	curves := table.New(table.Int("ESDs"), table.Text("model"), table.Float("events, B-cubed F1"), table.Float("low"), table.Float("high"))
	for _, m := range []measure{{task: eventsTask}, {task: Ordering}} {
		for _, n := range l.sizes() {
			with, without := l.summarize(full, n, m, l.scored...), l.summarize(noCovar, n, m, l.scored...)
			gain := scoring.Mean(l.leads(full, noCovar, n, m, l.scored...)...)
			low, high := gain.Interval()
			rows.Add(l.meanESDs(n), m.String(), with.F1, with.spread, without.F1, without.spread, gain.Value, low, high)
			if m.task == eventsTask && !math.IsNaN(with.F1) {
				curves.Add(l.meanESDs(n), "BS, with the WordNet prior", with.F1, with.low, with.high)
				curves.Add(l.meanESDs(n), "BS -COVAR, without it", without.F1, without.low, without.high)
			}
		}
	}
	it := Item{Table: new(rows.Frame()), Note: "The thesis argues that the prior helps small corpora, and does not vary the size. " +
		"Each seed takes a random sample, labelled ESDs first, and scores what it fitted: compare the two models at one size. The last size is all ESDs. " + l.intervalNote()}
	if df := curves.Frame(); df.Nrow() > 0 {
		it.Figure = plots.Curves(df, "ESDs", "events, B-cubed F1", plots.By("model"), plots.Interval("low", "high"))
		it.Figure.Subtitle, it.Figure.Palette = "Means over the scenarios, with 95% intervals that cover "+l.covered()+".", l.colours(full, noCovar)
	}
	return it, nil
}
