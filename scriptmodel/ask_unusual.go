package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
)

// firmOrder is how sure the script must be of two steps' order to object to the other.
const firmOrder = 0.9

// Unusual returns the steps that do not fit the script:
// esd, position, text, event, name, reason, probability, other.
//
// The reason "foreign" is that the step has no event, with that probability.
// "Too early" and "too late" are that it belongs after, or before, the step at
// the position other, with a probability of at least 0.9. Where steps clash,
// the one that clashes most is blamed, and of just two, the earlier.
func (l *Labelled) Unusual() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("event"), table.Text("name"),
		table.Text("reason"), table.Float("probability"), table.Int("other"))
	for d, post := range l.posteriors {
		esd, clashes := l.text.Corpus.ESDs[d], l.result.predictor().clashes(post)
		for j, other := range blame(clashes) {
			e := post.Labels[j]
			add := func(reason string, probability float64, other any) {
				rows.Add(esd.ID, j+1, esd.Steps[j].Text, e, l.result.script.name(e), reason, probability, other)
			}
			switch {
			case e == infer.Foreign:
				add("foreign", post.Confidence[j], nil)
			case other > j:
				add("too early", clashes[j][other], other+1)
			case other < j:
				add("too late", clashes[j][other], other+1)
			}
		}
	}
	return rows.Frame()
}

// clashes returns, for every two steps, the probability that their events come
// the other way round, or 0 if that is not firm.
func (p *predictor) clashes(post infer.Posterior) [][]float64 {
	clashes := square[float64](len(post.Labels))
	for j, later := range post.Labels {
		for i, earlier := range post.Labels[:j] {
			if reversed := p.before.At(later, earlier); reversed >= firmOrder {
				clashes[i][j], clashes[j][i] = reversed, reversed
			}
		}
	}
	return clashes
}

// blame sets aside the step with most clashes until none is left. For each such
// step it returns the farthest that it clashed with, and for the others their own index.
func blame(clashes [][]float64) []int {
	others, load := upTo(len(clashes)), make([]float64, len(clashes))
	for j, row := range clashes {
		load[j] = floats.Sum(row)
	}
	for {
		worst := floats.MaxIdx(load)
		if load[worst] < firmOrder/2 { // what rounding leaves of no clash
			return others
		}
		reach := 0
		for j, clash := range clashes[worst] {
			if distance := max(j-worst, worst-j); clash > 0 && others[j] == j && distance > reach {
				others[worst], reach = j, distance
			}
		}
		floats.Sub(load, clashes[worst])
		load[worst] = 0
	}
}
