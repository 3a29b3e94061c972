package experiments

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/table"
)

// A claim holds if its values, one for each scenario, are above a bound.
type claim struct {
	text, quantity string
	values         []float64
	above          float64
}

// mostlySingletons is lenient: the thesis reports that every type has one noun.
const mostlySingletons = 0.5

func (l *lab) claimTrials() []trial {
	return slices.Concat(l.trials(0, full, noGMM, noCovar, r10, r11, sameHead, roomyCast), l.trials(l.sizes()[0], full, noCovar))
}

func (l *lab) claims() (Item, error) {
	beats := func(text string, a, b system, esds int, m measure) claim {
		return claim{text, fmt.Sprintf("%s over %s: %s", a.ours(), b.ours(), m), l.gains(a, b, esds, m), 0}
	}
	singletons := func(of system) claim {
		var shares []float64
		for _, sub := range l.scored {
			shares = append(shares, l.meanShape(sub, of).singletons)
		}
		return claim{"participants stay singletons", string(of) + ": share of types with one noun", slices.DeleteFunc(shares, math.IsNaN), mostlySingletons}
	}
	events, small := measure{task: eventsTask}, l.sizes()[0]
	rows := table.New(table.Text("claim"), table.Text("quantity"), table.Float("mean"), table.Float("low"), table.Float("high"), table.Text("scenarios"), table.Text("verdict"))
	for _, c := range []claim{
		beats("the GMM helps", full, noGMM, 0, thesisMeasure(Paraphrase)),
		beats("the GMM helps", full, noGMM, 0, events),
		beats("ordering beats R10", full, r10, 0, thesisMeasure(Ordering)),
		beats("ordering beats R10", full, r10, 0, measure{task: Ordering}),
		beats(fmt.Sprintf("the prior helps small corpora (%d ESDs)", l.meanESDs(small)), full, noCovar, small, events),
		beats(fmt.Sprintf("the prior harms larger ones (%d ESDs)", l.meanESDs(0)), noCovar, full, 0, events),
		beats("R11 finds better participants", r11, full, 0, measure{task: participantsTask}),
		beats("participants are no better than singletons", sameHead, full, 0, measure{task: participantsTask}),
		singletons(full),
		singletons(roomyCast),
	} {
		low, high := c.interval()
		favour := slices.DeleteFunc(slices.Clone(c.values), func(v float64) bool { return v <= c.above })
		rows.Add(c.text, c.quantity, mean(c.values), low, high, fmt.Sprintf("%d of %d", len(favour), len(c.values)), c.verdict())
	}
	note := "A quantity is a gain in F1 or a share. Low and high bound its 95% t interval over the scenarios. " +
		"A claim held if the interval is above 0 (above one half, for the share), and failed if it is below. Scenarios counts those in its favour."
	return Item{Table: frame(rows), Note: note + l.lacking() + " " + l.runs()}, nil
}

func (c claim) interval() (low, high float64) {
	if len(c.values) < 2 {
		return math.NaN(), math.NaN()
	}
	n := float64(len(c.values))
	centre, sd := stat.MeanStdDev(c.values, nil)
	half := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(sd, n)
	return centre - half, centre + half
}

func (c claim) verdict() string {
	switch low, high := c.interval(); {
	case len(c.values) == 0:
		return "no labels"
	case low > c.above:
		return "held"
	case high < c.above:
		return "failed"
	}
	return "undecided"
}
