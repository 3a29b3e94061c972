package pile

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// These are the names of the regressions, whose weights `make train` fits.
const (
	SameTask = "two groups are one task"
	Stray    = "a write-up is of another task"
	Loose    = "a group has no subject in common"
)

// A pair is two groups that may be one task.
type pair struct {
	a, b *usage
	// all is every write-up of the pile.
	all *group
	// withShared and withOwn are the means of the two groups' [usage.compareSteps].
	withShared, withOwn float64
}

func newPair(a, b *usage, all *group) *pair {
	sharedOfA, ownOfA := a.compareSteps(b)
	sharedOfB, ownOfB := b.compareSteps(a)
	return &pair{a, b, all, (sharedOfA + sharedOfB) / 2, (ownOfA + ownOfB) / 2}
}

var pairFeatures = []weights.Feature[pair]{
	{Name: "intercept", Value: func(*pair) float64 { return 1 }},
	{Name: "cosine", Value: func(p *pair) float64 { return min(cosine(p.a.group, p.b.group), 1) }},
	// A small group was picked for being unlike the rest, so its differences say less.
	{Name: "smallness", Value: func(p *pair) float64 { return 1 / min(p.a.size(), p.b.size()) }},
	// People order by phone or on a website, and then all wait, pay and eat.
	{Name: "steps with a shared word", Value: func(p *pair) float64 { return p.withShared }},
	{Name: "steps with a word of their own", Value: func(p *pair) float64 { return p.withOwn }},
	// The branches of a flowchart have few steps in common, but all keep saying "engine".
	// What different tasks share, such as a greeting, comes in one step of a write-up.
	{Name: "shared subject", Value: func(p *pair) (highest float64) {
		for term, share := range p.a.inSteps {
			highest = max(highest, min(share, p.b.inSteps[term]))
		}
		return highest
	}},
	// A pile that is mixed in any case, and of which the two are a small part, makes a further task likelier.
	{Name: "share of the pile", Value: func(p *pair) float64 { return (p.a.size() + p.b.size()) / p.all.size() }},
	{Name: "root of the pile's cohesion", Value: func(p *pair) float64 { return math.Sqrt(cohesion(p.all)) }},
}

// A usage says how often a group uses each term.
type usage struct {
	*group
	steps [][]int
	// inWriteUps and inSteps are the shares of its write-ups, and of a write-up's steps, that have the term.
	inWriteUps, inSteps []float64
}

func (s *Sorter) usageOf(g *group) *usage {
	u := &usage{group: g, inWriteUps: make([]float64, len(g.sum)), inSteps: make([]float64, len(g.sum))}
	lastStep := make([]int, len(g.sum)) // where each term was last counted
	for _, d := range g.members {
		for _, c := range s.rows[d] {
			u.inWriteUps[c.Index] += 1 / g.size()
		}
		for _, terms := range s.steps[d] {
			u.steps = append(u.steps, terms)
			for _, term := range terms {
				u.inSteps[term] += numeric.Indicator(lastStep[term] != len(u.steps)) / g.size() / float64(len(s.steps[d]))
				lastStep[term] = len(u.steps)
			}
		}
	}
	return u
}

// compareSteps returns the share of the group's steps that have a term which the other group uses
// too, and the share that have one which it does not. Both are by degrees: a term counts by
// the share of other members that have it, and a step as much as its commonest term.
func (u *usage) compareSteps(other *usage) (withShared, withOwn float64) {
	all := 1e-9
	for _, terms := range u.steps {
		commonest, shared, own := 0.0, 0.0, 0.0
		for _, term := range terms {
			ours, theirs := u.inWriteUps[term]-1/u.size(), other.inWriteUps[term]
			commonest, shared, own = max(commonest, ours), max(shared, min(ours, theirs)), max(own, ours-theirs)
		}
		all, withShared, withOwn = all+commonest, withShared+shared, withOwn+own
	}
	return withShared / all, withOwn / all
}

// cohesion is the mean cosine of two different members. It estimates the squared
// length of the mean vector without bias, however small the group is.
func cohesion(g *group) float64 {
	return max((g.square-g.size())/max(g.size()*(g.size()-1), 1), 1e-9)
}

// cosine is that of two groups' mean vectors.
func cosine(a, b *group) float64 {
	return floats.Dot(a.sum, b.sum) / (a.size() * b.size()) / math.Sqrt(cohesion(a)*cohesion(b))
}

// sameTask returns a similarity that is positive for two groups of one task. The weights
// decide which may be joined, and of those the most alike come first.
func (s *Sorter) sameTask(set *weights.Set) func(a, b *group) float64 {
	if s.log {
		// The branches of a log may share little, so two processes must share next to nothing.
		const nextToNothing = 0.1
		return func(a, b *group) float64 { return cosine(a, b) - nextToNothing }
	}
	all := newGroup(numeric.Members(make([]int, len(s.rows)), 1)[0], s.rows, len(s.rarities))
	regression, usages := weights.Bind(set, SameTask, pairFeatures), map[*group]*usage{}
	return func(a, b *group) float64 {
		var about weights.Case
		for side, g := range []*group{a, b} {
			if about.WriteUps[side] = numeric.Pick(s.origins, g.members); usages[g] == nil {
				usages[g] = s.usageOf(g)
			}
		}
		if regression.Score(newPair(usages[a], usages[b], all), about) <= 0 {
			return 0
		}
		return 1 + cosine(a, b)
	}
}

// A match is a write-up's mean cosine with those of a task, beside the task's own cohesion.
type match struct{ cosine, cohesion float64 }

var matchFeatures = []weights.Feature[match]{
	{Name: "intercept", Value: func(*match) float64 { return 1 }},
	{Name: "root of the cosine", Value: func(m *match) float64 { return math.Sqrt(max(m.cosine, 0)) }},
	{Name: "root of the task's cohesion", Value: func(m *match) float64 { return math.Sqrt(m.cohesion) }},
}

// isStray takes a write-up's mean cosine with a task's. An odd case of a log is still a case of it.
func (s *Sorter) isStray(cosine float64, task *group) bool {
	return !s.log && s.stray.Score(&match{cosine, cohesion(task)}, weights.Case{}) > 0
}

var groupFeatures = []weights.Feature[group]{
	{Name: "intercept", Value: func(*group) float64 { return 1 }},
	{Name: "root of the cohesion", Value: func(g *group) float64 { return math.Sqrt(cohesion(g)) }},
}

// isLoose reports whether a group's write-ups share no more than unrelated ones do.
func (s *Sorter) isLoose(g *group) bool { return !s.log && s.loose.Score(g, weights.Case{}) > 0 }
