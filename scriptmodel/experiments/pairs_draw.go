package experiments

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

// DrawPairs makes a gold standard as section 7.2 does. For each task it draws n
// pairs of different texts that the result accepts, and n other pairs at random;
// the thesis's n is 30. A small corpus may give fewer.
//
// The corpus's gold events give the labels, and one is before another if it
// comes first in more ESDs' pairs of steps than it comes second. Ties are not
// drawn. Such a standard favours the recall of the result that it was drawn from.
func DrawPairs(r *scriptmodel.Result, n int, seed uint64) ([]Pair, error) {
	if n < 1 {
		return nil, errors.New("the number of pairs to draw must be at least 1")
	}
	ds := describe(r)
	labelled := slices.DeleteFunc(slices.Clone(ds.all), func(d *description) bool { return d.gold.value == "" })
	if len(labelled) < 2 {
		return nil, errors.New("drawing pairs needs gold events for at least two different steps")
	}
	rng, lead := rand.New(rand.NewPCG(seed, 0)), scoring.NewLeads(scoring.StepsOf(fitting.ScriptOf(r)))
	var pairs []Pair
	for _, task := range []Task{Paraphrase, Ordering} {
		// The random pairs are a sample of 2n, so that n are left whichever were accepted.
		accepted, random := reservoir{size: n}, reservoir{size: 2 * min(n, len(labelled)*len(labelled))}
		for i, a := range labelled {
			for j, b := range labelled {
				same, ahead := a.gold.value == b.gold.value, lead.Of(a.gold.value, b.gold.value)
				if i == j || task == Paraphrase && j < i || task == Ordering && !same && ahead == 0 {
					continue
				}
				p := Pair{task, a.text, b.text, task == Paraphrase && same || task == Ordering && ahead > 0}
				if ds.accepts(task, a, b) {
					accepted.offer(rng, p)
				}
				random.offer(rng, p)
			}
		}
		others := slices.DeleteFunc(random.pairs, func(p Pair) bool { return slices.Contains(accepted.pairs, p) })
		rng.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		pairs = slices.Concat(pairs, accepted.pairs, others[:min(n, len(others))])
	}
	return pairs, nil
}

// A reservoir keeps a uniform sample of the pairs that it is offered.
type reservoir struct {
	pairs      []Pair
	size, seen int
}

func (r *reservoir) offer(rng *rand.Rand, p Pair) {
	r.seen++
	if len(r.pairs) < r.size {
		r.pairs = append(r.pairs, p)
	} else if at := rng.IntN(r.seen); at < r.size {
		r.pairs[at] = p
	}
}
