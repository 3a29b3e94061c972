package edit

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// learn labels the free steps by all the checked ones. It also mends and counts
// the clear slips, which are no examples from then on.
func (d *draft) learn(before []int) (slips int) {
	r := d.regress(events.NewKernel(d.features, d.groups), only(d.checkedSteps(), func(i int) bool { return d.confidence[i] == 1 }))
	for i, g := range r.slips {
		if _, answered := d.memory.latest[i]; answered && !d.memory.firm[i] && d.admits(g.event, i) {
			d.labels[i], d.confidence[i], slips = g.event, g.confidence, slips+1
		}
	}
	// A reader is naming events as long as no answer points to one that has unanswered steps.
	naming := true
	for i, e := range before {
		if _, used := r.events.Find(e); used && e != script.None && !d.checked[i] {
			naming = false
		}
	}
	for _, group := range numeric.Groups(d.groups) {
		d.learnGroup(r, group, commonest(group, func(i int) int { return before[i] }), naming)
	}
	return slips
}

// learnGroup leaves a step in its group's event unless answers speak against that.
// Where most of the group leaves, all of it does.
func (d *draft) learnGroup(r *regression, group []int, home int, naming bool) {
	// These are the priors, beside an answer's 1.
	const usual, againstExceptions = 0.5, 6.0
	answered := only(r.examples, func(i int) bool { return d.groups[i] == d.groups[group[0]] })
	stay, surest := usual, mostInferred
	if d.areExceptions(r.kernel, answered, group, home, naming) {
		stay, surest = againstExceptions, 0.5 // A low confidence puts the group among the next questions.
	}
	free := only(group, d.isFree)
	guesses, staying := make([][2]guess, len(free)), len(only(group, func(i int) bool { return !d.isFree(i) && d.labels[i] == home }))
	for j, i := range free {
		scores, unexplained := r.predict(i)
		prior := stay * unexplained
		if slices.ContainsFunc(answered, func(a int) bool { return d.features.Steps[a].SameWording(&d.features.Steps[i]) }) {
			prior = usual * unexplained
		}
		guesses[j] = [2]guess{d.best(i, r, scores, home, prior), d.best(i, r, scores, home, 0)}
		if guesses[j][0].event == home {
			staying++
		}
	}
	for j, i := range free {
		g := guesses[j][0]
		if 2*staying < len(group) && d.groups[i] != script.None {
			g = guesses[j][1]
		}
		if len(answered) > 0 || g.event != d.labels[i] {
			d.labels[i], d.confidence[i] = g.event, min(g.confidence, surest)
		}
	}
}

// areExceptions reports whether a group's answers are few, and only take odd steps
// out of it, as when a reader marks nothing but what is wrong. While a reader is
// naming events, a step near the group's usual speaks for it. Later it must be
// among the most typical quarter.
func (d *draft) areExceptions(k *events.Kernel, answered, group []int, home int, naming bool) bool {
	if len(answered) == 0 || 4*len(answered) >= len(group) || slices.Contains(numeric.Pick(d.labels, answered), home) {
		return false
	}
	const near = 0.9
	typical := slices.Sorted(slices.Values(k.Means(numeric.EvenlySpaced(group, events.MostCompared), group)))
	needed := typical[3*(len(typical)-1)/4]
	if naming && !slices.Contains(numeric.Pick(d.labels, answered), script.None) {
		needed = near * typical[(len(typical)-1)/2]
	}
	return slices.Max(k.Means(answered, group)) < needed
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
		r = d.regress(events.NewKernel(d.features, d.groups), examples)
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
