package plots

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// maxWriteUpsShown is the most write-ups whose text one figure shows.
const maxWriteUpsShown = 12

// A writeUp is an ESD with its steps' events.
type writeUp struct {
	corpus.ESD
	events []int
}

func writeUps(r *scriptmodel.Result) []writeUp {
	var all []writeUp
	s := fitting.ScriptOf(r)
	for d, events := range s.Sequences() {
		all = append(all, writeUp{s.Text.Corpus.ESDs[d], events})
	}
	return all
}

// chosenWriteUps returns those with the given ids or, without ids, so many typical ones.
func chosenWriteUps(r *scriptmodel.Result, ids []string, typicalOnes int) ([]writeUp, error) {
	all := writeUps(r)
	if len(ids) == 0 {
		return typical(all, typicalOnes), nil
	}
	if len(ids) > maxWriteUpsShown {
		return nil, fmt.Errorf("%d write-ups are asked for, and at most %d can be drawn", len(ids), maxWriteUpsShown)
	}
	var chosen []writeUp
	for _, id := range ids {
		i := slices.IndexFunc(all, func(w writeUp) bool { return w.ID == id })
		if i < 0 {
			return nil, fmt.Errorf("the corpus has no write-up %q; its first is %q", id, all[0].ID)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// stepCost is the share of write-ups that an event needs to be worth a step in a typical one.
const stepCost = 0.3

// typical picks the write-ups with the most common events and the fewest other
// steps, and returns them in the corpus's order. An aside costs a third of a
// step, or the typical story would be the barest.
func typical(all []writeUp, n int) []writeUp {
	distinct, having := make([][]int, len(all)), map[int]float64{}
	for d, w := range all {
		distinct[d] = slices.Compact(slices.Sorted(slices.Values(w.events)))
		for _, e := range distinct[d] {
			having[e]++
		}
	}
	having[0] = 0
	scores, ranking := make([]float64, len(all)), make([]int, len(all))
	for d, w := range all {
		ranking[d] = d
		for _, e := range distinct[d] {
			scores[d] += having[e] / float64(len(all))
		}
		for _, e := range w.events {
			scores[d] -= stepCost / 3 * float64(1+2*min(e, 1))
		}
	}
	slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var best []writeUp
	for _, d := range slices.Sorted(slices.Values(ranking[:min(len(all), n)])) {
		best = append(best, all[d])
	}
	return best
}
