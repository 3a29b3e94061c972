package experiments

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func (l *lab) participantCosines() (Item, error) {
	published := map[string][]any{"Ret. Food": {0.60, 0.40}, "Laundry": {0.61, 0.25}, "Vending": {0.48, 0.30}}
	var names []string
	ours := map[string][]any{}
	for _, sub := range l.scored {
		intra, inter := cosines(nounVectors(sub.text))
		names, ours[sub.name] = append(names, sub.name), []any{intra, inter}
	}
	rows := table.New(table.Text("scenario"), table.Float("intra"), table.Float("inter"), table.Float("published_intra"), table.Float("published_inter"))
	for _, name := range numeric.Distinct(append(names, "Ret. Food", "Laundry", "Vending")) {
		row := []any{name, nil, nil, nil, nil}
		copy(row[1:], ours[name])
		copy(row[3:], published[name])
		rows.Add(row...)
	}
	note := "Intra is the mean cosine of two steps' noun counts within a gold event, averaged over events; inter is that of two events' mean counts. Steps without a noun are left out. "
	return Item{Table: new(rows.Frame()), Note: note + publishedNote}, nil
}

// nounVectors returns, event by gold event, each step's count of every noun.
func nounVectors(t *text.Text) [][][]float64 {
	var labels numeric.Numbering[string]
	nouns, events := nounsOf(t), make([][][]float64, len(t.Steps))
	for at := range t.All() {
		e, heads := labels.Add(at.Step.Gold), t.Steps[at.Index].Heads()
		if at.Step.Gold == "" || len(heads) == 0 {
			continue
		}
		counts := make([]float64, len(nouns))
		for _, noun := range heads {
			counts[slices.Index(nouns, noun)]++
		}
		events[e] = append(events[e], counts)
	}
	return slices.DeleteFunc(events, func(steps [][]float64) bool { return len(steps) == 0 })
}

func cosines(events [][][]float64) (intra, inter float64) {
	var within []float64
	var sums [][]float64 // a cosine is the same for a sum as for a mean
	for _, steps := range events {
		within = append(within, meanCosine(steps))
		sum := make([]float64, len(steps[0]))
		for _, step := range steps {
			floats.Add(sum, step)
		}
		sums = append(sums, sum)
	}
	return mean(slices.DeleteFunc(within, math.IsNaN)), meanCosine(sums)
}

// meanCosine is over every two vectors, and NaN if there are fewer.
func meanCosine(vectors [][]float64) float64 {
	if len(vectors) < 2 {
		return math.NaN()
	}
	// The squared length of the unit vectors' sum is n plus twice the sum of the cosines.
	n, sum := float64(len(vectors)), make([]float64, len(vectors[0]))
	for _, v := range vectors {
		floats.AddScaled(sum, 1/floats.Norm(v, 2), v)
	}
	return max(0, (floats.Dot(sum, sum)-n)/(n*(n-1)))
}
