package experiments

import (
	"fmt"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

// A claim holds if its values, one for each scenario, are above a bound.
type claim struct {
	section, text, quantity string
	values                  []float64
	above                   float64
	remark                  string
}

const (
	// mostlySingletons is lenient: the thesis reports that every type has one noun.
	mostlySingletons = 0.5
	// negligible is the most F1 that a system may lose and be "no worse". The
	// thesis calls a gap of 0.007 very similar, and one of 0.07 a lead.
	negligible = 0.03
)

func (l *lab) beats(section, text string, a, b system, esds int, m measure) claim {
	c := claim{section: section, text: text, quantity: fmt.Sprintf("%s over %s: %s", a.ours(), b.ours(), m)}
	for _, lead := range l.leads(a, b, esds, m, l.scored...) {
		c.values = append(c.values, lead.Value)
	}
	for _, s := range []system{a, b} {
		if remark := tuning(l.summarize(s, esds, m, l.scored...).of, s); remark != "" {
			c.remark = s.ours() + " was " + remark
		}
	}
	return c
}

func (l *lab) matches(section, text string, a, b system, m measure) claim {
	c := l.beats(section, text, a, b, 0, m)
	c.above = -negligible
	return c
}

func (l *lab) staysSingletons(of system) claim {
	c := claim{section: "8.1", text: "participants stay singletons", quantity: string(of) + ": share of types with one noun", above: mostlySingletons}
	for _, sub := range l.scored {
		if share := l.meanShape(sub, of).singletons; !math.IsNaN(share) {
			c.values = append(c.values, share)
		}
	}
	return c
}

func (l *lab) claims() (Item, error) {
	events, participants, small := measure{task: eventsTask}, measure{task: participantsTask}, l.sizes()[0]
	rows := table.New(table.Text("claim"), table.Text("quantity"), table.Float("mean"), table.Float("low"), table.Float("high"),
		table.Text("scenarios"), table.Text("verdict"), table.Float("bound"), table.Text("section"), table.Text(remarkColumn))
	for _, c := range []claim{
		l.matches("8.1", "paraphrases are no worse than R10's", full, r10, thesisMeasure(Paraphrase)),
		l.beats("8.1", "ordering beats R10", full, r10, 0, thesisMeasure(Ordering)),
		l.beats("8.1", "ordering beats R10", full, r10, 0, measure{task: Ordering}),
		l.beats("8.1", "R11 finds better participants", r11, full, 0, participants),
		l.matches("8.1", "participants are no better than singletons", sameHead, full, participants),
		l.staysSingletons(full),
		l.staysSingletons(roomyCast),
		l.matches("8.1", "gold participants do not help events", full, goldCast, events),
		l.beats("8.2", "the GMM helps", full, noGMM, 0, thesisMeasure(Paraphrase)),
		l.beats("8.2", "the GMM helps", full, noGMM, 0, events),
		l.matches("8.2", "the GMM does not help participants", noGMM, full, participants),
		l.beats("8.2", fmt.Sprintf("the prior helps small corpora (%d ESDs)", l.meanESDs(small)), full, noCovar, small, events),
		l.beats("8.2", fmt.Sprintf("the prior harms larger ones (%d ESDs)", l.meanESDs(0)), noCovar, full, 0, events),
	} {
		estimate := scoring.Sample(c.values)
		low, high := estimate.Interval()
		favour := slices.DeleteFunc(slices.Clone(c.values), func(v float64) bool { return v <= c.above })
		rows.Add(c.text, c.quantity, estimate.Value, low, high, fmt.Sprintf("%d of %d", len(favour), len(c.values)), c.verdict(), c.above, c.section, c.remark)
	}
	note := "A quantity is a gain in F1 or a share, with its 95% t interval over the scenarios. A claim held if the interval is above the bound, and failed if it is below. " +
		"Scenarios counts those in its favour, and section is the thesis's. BS is its model; R10-style and R11-style are our own versions of the systems that it was compared with."
	return Item{Table: new(rows.Frame()), Data: l.participantData(), Note: sentences(note, l.lacking())}, nil
}

func (c claim) verdict() string {
	switch low, high := scoring.Sample(c.values).Interval(); {
	case len(c.values) == 0:
		return "no labels"
	case low > c.above:
		return "held"
	case high < c.above:
		return "failed"
	}
	return "undecided"
}
