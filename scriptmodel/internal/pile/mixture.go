package pile

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A class has each event independently, with its own probability. The log
// probability of the class and a set of events is base plus the events' logOdds.
type class struct {
	base    float64
	logOdds []float64
}

// newClass estimates one from the number of its write-ups, and of those with each event.
func newClass(size float64, having []float64) class {
	const prior = 0.25
	c := class{math.Log(size), make([]float64, len(having))}
	for e, n := range having {
		p := (n + prior) / (size + 2*prior)
		c.base, c.logOdds[e] = c.base+math.Log1p(-p), numeric.Logit(p)
	}
	return c
}

func (c class) logProbability(events vector) float64 { return c.base + events.Dot(c.logOdds) }

// bisect cuts a group in two, and those again, for as long as a mixture of two
// classes explains its events better than one does. Events that come and go
// independently of each other give a mixture nothing to explain.
func bisect(g *group, rows []vector) []*group {
	events := varyingEvents(g, rows)
	var sides []int
	highest := 0.0
	for _, start := range events[:min(4, len(events))] {
		// A fork in a few events would not pay for the probabilities of all.
		for _, modelled := range [][]int{events, correlatedWith(start, events, g, rows)} {
			found, gain := mixture(g, rows, modelled, start)
			// Akaike's criterion charges 1 for each probability that the second class adds. The rest is for trying many forks.
			if gain -= float64(len(modelled)) + 2*math.Log(float64(len(events))) + 1; gain > highest {
				sides, highest = found, gain
			}
		}
	}
	var halves [2][]int
	for i, side := range sides {
		halves[side] = append(halves[side], g.members[i])
	}
	if min(len(halves[0]), len(halves[1])) < max(fewestOfVariant, len(rows)/100) {
		return []*group{g}
	}
	return append(bisect(newGroup(halves[0], rows, len(g.sum)), rows), bisect(newGroup(halves[1], rows, len(g.sum)), rows)...)
}

// varyingEvents returns the events that several members have and several lack, starting
// with those that tell most about the others.
func varyingEvents(g *group, rows []vector) (events []int) {
	for e, n := range g.sum {
		if min(n, g.size()-n) >= fewestOfVariant-1 {
			events = append(events, e)
		}
	}
	having := make([][]int, len(g.sum))
	for _, d := range g.members {
		for _, c := range rows[d] {
			having[c.Index] = append(having[c.Index], d)
		}
	}
	dependence := make([]float64, len(g.sum))
	for _, a := range events {
		with := newGroup(having[a], rows, len(g.sum))
		for _, b := range events {
			p, q := g.share(a), g.share(b)
			covariance := with.sum[b]/g.size() - p*q
			dependence[a] += covariance * covariance / (q * (1 - q))
		}
	}
	slices.SortStableFunc(events, func(a, b int) int { return cmp.Compare(dependence[b], dependence[a]) })
	return events
}

// correlatedWith returns an event and those that are correlated with it, by a chi-squared test at 1%.
func correlatedWith(event int, events []int, g *group, rows []vector) []int {
	const critical = 6.63
	with := newGroup(slices.DeleteFunc(slices.Clone(g.members), func(d int) bool { return !slices.Contains(rows[d], numeric.Entry{Index: event, Value: 1}) }), rows, len(g.sum))
	return slices.DeleteFunc(slices.Clone(events), func(other int) bool {
		p, q := g.share(event), g.share(other)
		covariance := with.sum[other]/g.size() - p*q
		return other != event && g.size()*covariance*covariance < critical*p*(1-p)*q*(1-q)
	})
}

// mixture fits two classes to some events by EM, from the members with and without the event
// start. It returns each member's likelier class, and the gain in log likelihood over one class.
func mixture(g *group, rows []vector, events []int, start int) (sides []int, gain float64) {
	const rounds, settled = 15, 0.005
	index := make([]int, len(g.sum))
	for i, e := range events {
		index[e] = i + 1
	}
	own, second, all := make([]vector, len(g.members)), make([]float64, len(g.members)), make([]float64, len(events))
	for i, d := range g.members {
		for _, c := range rows[d] {
			if index[c.Index] > 0 {
				own[i] = append(own[i], numeric.Entry{Index: index[c.Index] - 1, Value: 1})
			}
			second[i] += numeric.Indicator(c.Index == start)
		}
		own[i].AddTo(all, 1)
	}
	var a, b class
	for round, moved := 0, 1.0; round < rounds && moved > settled; round++ {
		having, size := make([]float64, len(events)), floats.Sum(second)
		for i, v := range own {
			v.AddTo(having, second[i])
		}
		a, b = newClass(g.size()-size, floats.SubTo(make([]float64, len(all)), all, having)), newClass(size, having)
		moved = 0
		for i, v := range own {
			p := numeric.Logistic(b.logProbability(v) - a.logProbability(v))
			second[i], moved = p, moved+math.Abs(p-second[i])/g.size()
		}
	}
	one := newClass(g.size(), all)
	for i, v := range own {
		sides = append(sides, int(math.Round(second[i])))
		gain += floats.LogSumExp([]float64{a.logProbability(v), b.logProbability(v)}) - one.logProbability(v)
	}
	return sides, gain
}
