package scriptmodel

import (
	"cmp"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
)

// Missing returns the events that each ESD leaves out, the likeliest first:
// esd, event, name, probability, realization, after.
//
// Probability is that this is the event, if one was left out: it is high for a
// usual event that the ESD has a gap for. Realization is the probability that
// any ESD has the event. After is the position that it would follow, or 0 if it
// would come first.
func (l *Labelled) Missing() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("event"), table.Text("name"), table.Float("probability"), table.Float("realization"), table.Int("after"))
	r, p := l.result, l.result.predictor()
	realization := make([]float64, len(r.script.Events))
	for e := range realization {
		realization[e] = r.realization(p.tally, e).Value
	}
	for d, post := range l.posteriors {
		gaps := p.model.Gaps(l.steps[d], post.Labels)
		slices.SortStableFunc(gaps, func(a, b infer.Gap) int { return cmp.Compare(b.Probability, a.Probability) })
		for _, gap := range gaps {
			rows.Add(l.text.Corpus.ESDs[d].ID, gap.Event, r.script.name(gap.Event), gap.Probability, realization[gap.Event-1], gap.After)
		}
	}
	return rows.Frame()
}

// Next takes each ESD for unfinished, and returns what may come next, the
// likeliest first: esd, event, name, probability. Event 0, named "(end)", is
// that nothing does. An ESD's probabilities sum to 1.
func (l *Labelled) Next() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("event"), table.Text("name"), table.Float("probability"))
	for d, post := range l.posteriors {
		events := upTo(len(post.Next))
		slices.SortStableFunc(events, func(a, b int) int { return cmp.Compare(post.Next[b], post.Next[a]) })
		for _, e := range events {
			rows.Add(l.text.Corpus.ESDs[d].ID, e, cmp.Or(l.result.script.name(e), "(end)"), post.Next[e])
		}
	}
	return rows.Frame()
}

// upTo returns 0, 1, ... n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
