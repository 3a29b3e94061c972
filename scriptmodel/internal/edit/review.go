package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

const (
	// depth is how often an event is halved in search of parts that do not belong.
	depth = 4
	// mostHalved bounds the steps of one event that are looked at.
	mostHalved = 300
	// fragmentWorth favours a question about a whole event, whose answer more steps follow rightly.
	fragmentWorth = 2
)

// A question is about the most typical step of some that would follow it.
type question struct {
	step  int
	worth float64
}

// Review returns up to n unchecked steps, those whose answers promise most first.
// The least sure steps would be a poor choice: they are odd, and none follow them.
// So each stands for a part of an event that may not belong, or for an event that
// may be a fragment of a larger one.
func Review(sc *script.Script, n int) []text.At {
	d := newDraft(sc)
	r := reviewer{d, newSpace(d.text, d.labels), nil, nil}
	all := d.members()
	for _, steps := range all {
		r.centres = append(r.centres, r.centre(steps))
	}
	r.askOfFragments(all)
	for e, steps := range all[1:] {
		some := sample(steps, mostHalved)
		r.askOfParts(e+1, some, some, float64(len(steps))/float64(len(some)), depth)
	}
	// Then come single steps, the least sure first.
	r.questions = slices.Grow(r.questions, len(d.confidence))
	for i, confidence := range d.confidence {
		if d.labels[i] == script.None {
			confidence = max(d.text.Steps[i].Aside, 0.5)
		}
		r.questions = append(r.questions, question{i, -confidence})
	}
	slices.SortStableFunc(r.questions, func(a, b question) int { return cmp.Compare(b.worth, a.worth) })

	type wordedAs struct {
		event   int
		wording string
	}
	var chosen []text.At
	asked := map[wordedAs]bool{}
	for _, i := range sc.Checked {
		asked[wordedAs{d.labels[i], r.wording(i)}] = true
	}
	for _, q := range r.questions {
		if len(chosen) >= n {
			break
		}
		if key := (wordedAs{d.labels[q.step], r.wording(q.step)}); !asked[key] && !text.IsNonAnswer(key.wording) {
			chosen, asked[key] = append(chosen, r.at[q.step]), true
		}
	}
	return chosen
}

type reviewer struct {
	*draft
	*space
	centres   []profile
	questions []question
}

// ask takes the root of the chance that something is wrong, since a confirmation is of use too.
func (r *reviewer) ask(steps []int, logOdds, stake float64) {
	r.questions = append(r.questions, question{r.byLikeness(steps)[0], math.Sqrt(numeric.Logistic(logOdds)) * stake})
}

func (r *reviewer) askOfFragments(all [][]int) {
	k := r.newKinship(r.space)
	worth := func(a, b int) float64 {
		return math.Sqrt(numeric.Logistic(k.logOdds(a, b))) * stake(k.sizes[a], k.sizes[b])
	}
	partners := map[int]int{}
	k.each(func(a, b int) {
		if k.sizes[a] > k.sizes[b] {
			a, b = b, a
		}
		if other, ok := partners[a]; !ok || worth(a, b) > worth(a, other) {
			partners[a] = b
		}
	})
	for a, e := range k.events {
		if b, ok := partners[a]; ok {
			r.ask(all[e], k.logOdds(a, b), fragmentWorth*stake(k.sizes[a], k.sizes[b]))
		}
	}
}

// askOfParts halves some of the steps of an event, each of which stands for so many.
func (r *reviewer) askOfParts(e int, whole, some []int, weight float64, depth int) {
	if depth == 0 || len(some) < 2 {
		return
	}
	larger, smaller := r.space.halve(some)
	if len(smaller) == 0 {
		return
	}
	rest := slices.DeleteFunc(slices.Clone(whole), func(i int) bool { _, ok := slices.BinarySearch(smaller, i); return ok })
	r.ask(smaller, r.strayOdds(e, smaller, rest), weight*stake(float64(len(smaller)), float64(len(rest))))
	r.askOfParts(e, whole, larger, weight, depth-1)
	r.askOfParts(e, whole, smaller, weight, depth-1)
}

// strayOdds is the log odds that a part of event e is not what the rest is, by a
// logistic regression like that of [kinship.logOdds].
func (r *reviewer) strayOdds(e int, part, rest []int) float64 {
	sum, restCentre := r.sum(part), r.centre(rest)
	size := float64(len(part))
	coherence := sum.length() / size
	r.hold(sum.scaled(1))
	toRival := 0.0
	for other, centre := range r.centres {
		if other != e && other != script.None {
			toRival = max(toRival, r.like(centre))
		}
	}
	restESDs, beside := map[int]bool{}, 0.0
	for _, i := range rest {
		restESDs[r.at[i].ESD] = true
	}
	for _, i := range part {
		if restESDs[r.at[i].ESD] {
			beside++
		}
	}
	return 7.3 - 4.9*r.like(restCentre) + 2*toRival - 2.8*coherence - 0.33*math.Log(size) + 1.2*beside/size -
		2.1*mean(r.confidence, part) - 2.7*mean(r.confidence, rest) - 2*math.Abs(mean(r.places, part)-mean(r.places, rest))
}

func mean(values []float64, steps []int) (sum float64) {
	for _, i := range steps {
		sum += values[i]
	}
	return sum / float64(len(steps))
}
