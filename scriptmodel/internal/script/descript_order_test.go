package script_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// scoreReorder returns Kendall's tau with the writer's order, as a mean over ESDs.
func scoreReorder(f fold) []float64 {
	seen := f.fit.Corpus()
	verbs, places := firstVerbs(seen, f.unseen), map[string][]float64{}
	for _, esd := range seen.ESDs {
		for j, step := range esd.Steps {
			places[verbs[step.Text]] = append(places[verbs[step.Text]], (float64(j)+0.5)/float64(len(esd.Steps)))
		}
	}
	meanPlace := func(step corpus.Step) float64 {
		if of := places[verbs[step.Text]]; of != nil {
			return stat.Mean(of, nil)
		}
		return 0.5
	}

	rng := rand.New(rand.NewPCG(1, 1))
	var taus [][]float64
	for _, esd := range f.unseen.ESDs {
		if len(esd.Steps) < 2 {
			continue
		}
		shuffle, shuffled := rng.Perm(len(esd.Steps)), corpus.ESD{ID: esd.ID}
		for _, j := range shuffle {
			shuffled.Steps = append(shuffled.Steps, esd.Steps[j])
		}
		var byScript []int
		for _, given := range table.Ints(must(f.fit.Reorder(&corpus.Corpus{ESDs: []corpus.ESD{shuffled}})), "given") {
			byScript = append(byScript, shuffle[given-1])
		}
		slices.SortStableFunc(shuffle, func(i, j int) int { return cmp.Compare(meanPlace(esd.Steps[i]), meanPlace(esd.Steps[j])) })
		taus = append(taus, []float64{kendall(byScript), kendall(shuffle)})
	}
	return columnMeans(taus)
}

// firstVerbs maps each text to the first word of its predicate.
func firstVerbs(seen, unseen *corpus.Corpus) map[string]string {
	parses := must(scriptmodel.Parse(&corpus.Corpus{ESDs: slices.Concat(seen.ESDs, unseen.ESDs)}))
	verbs, predicates := map[string]string{}, parses.Col("predicate").Records()
	for i, text := range parses.Col("text").Records() {
		verbs[text], _, _ = strings.Cut(predicates[i], " ")
	}
	return verbs
}

func kendall(order []int) float64 {
	var x, y []float64
	for place, j := range order {
		x, y = append(x, float64(place)), append(y, float64(j))
	}
	return stat.Kendall(x, y, nil)
}

// scoreUnusual plants in each ESD a step of another scenario, and apart from that
// moves one step by at least half the ESD's length. It returns the shares of
// these that are reported, and that of the steps of the untouched ESD.
func scoreUnusual(scenarios [][]fold) func(fold) []float64 {
	return func(f fold) []float64 {
		var strangers []corpus.Step
		for _, folds := range scenarios {
			if folds[0].whole != f.whole {
				for _, esd := range folds[0].unseen.ESDs {
					strangers = append(strangers, esd.Steps...)
				}
			}
		}
		reported := func(steps []corpus.Step) []int {
			labelled, _ := label(f.fit, steps)
			return table.Ints(labelled.Unusual(), "position")
		}
		found := func(steps []corpus.Step, j int, step corpus.Step) float64 {
			if slices.Contains(reported(slices.Insert(slices.Clone(steps), j, step)), j+1) {
				return 1
			}
			return 0
		}
		rng := rand.New(rand.NewPCG(1, 2))
		var shares [][]float64
		for _, esd := range slices.Repeat(f.unseen.ESDs, 3) { // each draw is a new trial
			n, from, to := len(esd.Steps), 0, 0
			for 2*max(from-to, to-from) < n && n > 1 {
				from, to = rng.IntN(n), rng.IntN(n)
			}
			shares = append(shares, []float64{
				found(esd.Steps, rng.IntN(n+1), strangers[rng.IntN(len(strangers))]),
				found(without(esd.Steps, from), to, esd.Steps[from]),
				float64(len(reported(esd.Steps))) / float64(n),
			})
		}
		return columnMeans(shares)
	}
}
