package edit

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// learn labels the free steps by all the checked ones. A step stays with its group
// unless answers speak against that. Where most of a group leaves, all of it does.
// It also mends and counts the clear slips, which are no examples from then on.
func (d *draft) learn(before []int) (slips int) {
	r := d.regress(d.newKernel(d.groups), only(d.checkedSteps(), func(i int) bool { return d.confidence[i] == 1 }))
	for i, g := range r.slips {
		if _, answered := d.memory.latest[i]; answered && !d.memory.firm[i] && d.admits(g.event, i) {
			d.labels[i], d.confidence[i], slips = g.event, g.confidence, slips+1
		}
	}
	const stay = 0.5 // the prior, beside an answer's 1
	for _, group := range numeric.Groups(d.groups) {
		home := commonest(group, func(i int) int { return before[i] })
		free := only(group, d.isFree)
		guesses, leaving := make([][2]guess, len(free)), len(group)-len(free)
		for j, i := range free {
			scores, unexplained := r.predict(i)
			guesses[j] = [2]guess{d.best(i, r, scores, home, stay*unexplained), d.best(i, r, scores, home, 0)}
			if guesses[j][0].event != home {
				leaving++
			}
		}
		leaving -= len(only(group, func(i int) bool { return !d.isFree(i) && d.labels[i] == home }))
		_, asked := r.groups.Find(d.groups[group[0]])
		for j, i := range free {
			g := guesses[j][0]
			if 2*leaving > len(group) && d.groups[i] != script.None {
				g = guesses[j][1]
			}
			if asked || g.event != d.labels[i] {
				d.labels[i], d.confidence[i] = g.event, g.confidence
			}
		}
	}
	return slips
}

// A guess is a step's event by a regression.
type guess struct {
	event      int
	confidence float64
}

// mostInferred keeps a guess less sure than an answer.
const mostInferred = 0.99

// best returns the event of the highest score that admits a step, where its home has so much more.
func (d *draft) best(step int, r *regression, scores []float64, home int, prior float64) guess {
	if c, ok := r.events.Find(home); ok {
		prior += scores[c]
	}
	if !d.admits(home, step) {
		home = d.labels[step]
	}
	best, top := home, max(prior, 0)
	squares := top * top
	for c, e := range r.events.Values {
		if e == home || scores[c] <= 0 || !d.admits(e, step) {
			continue
		}
		if squares += scores[c] * scores[c]; scores[c] > top {
			best, top = e, scores[c]
		}
	}
	if squares == 0 {
		return guess{best, 0}
	}
	return guess{best, min(top*top/squares, mostInferred)}
}

// classify gives each of some steps the event of the examples that it is most like.
func (d *draft) classify(examples, steps []int) {
	if len(steps) == 0 {
		return
	}
	home := commonest(examples, d.label)
	var r *regression
	if slices.ContainsFunc(examples, func(i int) bool { return d.labels[i] != home }) {
		r = d.regress(d.newKernel(d.groups), examples)
	}
	for _, i := range steps {
		if r != nil {
			scores, _ := r.predict(i)
			d.labels[i] = d.best(i, r, scores, home, 0).event
		} else if d.admits(home, i) {
			d.labels[i] = home
		}
	}
}
