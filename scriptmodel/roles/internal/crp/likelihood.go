package crp

import (
	"cmp"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A role is a set of keys with the counts that its likelihood needs.
type role struct {
	keys          []int // indices into the verb's keys
	fillers, uses tally
	totals
	logLikelihood float64
}

// totals are what the likelihood depends on, and are cheap to add.
type totals struct {
	size, arguments, filled, present int
	// fillerTerm sums lgamma(beta H_f + c_f) - lgamma(beta H_f) over fillers,
	// and keyTerm sums lgamma(1 + n_k) over keys.
	fillerTerm, keyTerm float64
}

// A tally counts ids, and is sorted by them.
type tally []count

type count struct{ id, n int }

// newTally sorts counts, and adds up those of one id.
func newTally(counts []count) tally {
	slices.SortFunc(counts, func(a, b count) int { return cmp.Compare(a.id, b.id) })
	t := counts[:0]
	for _, c := range counts {
		if last := len(t) - 1; last >= 0 && t[last].id == c.id {
			t[last].n += c.n
		} else {
			t = append(t, c)
		}
	}
	return t
}

// overlap visits the ids that are in both tallies, at the cost of the shorter.
func overlap(a, b tally, visit func(id, n, m int)) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, c := range a {
		i, found := slices.BinarySearchFunc(b, c.id, func(c count, id int) int { return cmp.Compare(c.id, id) })
		if found {
			visit(c.id, c.n, b[i].n)
		}
		b = b[i:]
	}
}

// A scorer gives the likelihood of one verb's roles.
type scorer struct {
	Model
	verb Verb
}

func (s scorer) newRole(keys ...int) *role {
	r := &role{keys: keys, totals: totals{size: len(keys)}}
	var fillers, uses []count
	for _, k := range keys {
		arguments := s.verb.Keys[k].Arguments
		r.keyTerm += numeric.LogGamma(1 + float64(len(arguments)))
		for _, a := range arguments {
			uses = append(uses, count{a.Use, 1})
			if a.Filler != NoFiller {
				fillers = append(fillers, count{a.Filler, 1})
			}
		}
	}
	r.arguments, r.filled = len(uses), len(fillers)
	r.fillers, r.uses = newTally(fillers), newTally(uses)
	r.present = len(r.uses)
	for _, c := range r.fillers {
		r.fillerTerm += numeric.LogRising(s.Beta*s.Base[c.id], c.n)
	}
	r.logLikelihood = s.logLikelihood(r.totals)
	return r
}

// logLikelihood is the log probability of a role's arguments with its
// parameters integrated out. In each use the role is present or not; if it is,
// it draws an argument and then more until it stops; each argument draws a key,
// and a filler from a Dirichlet process about Base.
func (s scorer) logLikelihood(t totals) float64 {
	n, present, uses := float64(t.arguments), float64(t.present), float64(s.verb.Uses)
	fillers := t.fillerTerm - numeric.LogRising(s.Beta, t.filled)
	repeats := numeric.LogRising(s.Stop, t.present) + numeric.LogRising(s.Go, t.arguments-t.present) - numeric.LogRising(s.Stop+s.Go, t.arguments)
	if s.Uniform {
		return fillers + repeats - n*math.Log(float64(t.size)) - uses*math.Ln2
	}
	keys := t.keyTerm - numeric.LogRising(float64(t.size), t.arguments)
	presence := numeric.LogGamma(1+present) + numeric.LogGamma(1+uses-present) - numeric.LogGamma(2+uses)
	return fillers + repeats + keys + presence
}

// gain is L(a+b) - L(a) - L(b), for roles that share no key.
func (s scorer) gain(a, b *role) float64 {
	t := totals{
		size: a.size + b.size, arguments: a.arguments + b.arguments,
		filled: a.filled + b.filled, present: a.present + b.present,
		fillerTerm: a.fillerTerm + b.fillerTerm, keyTerm: a.keyTerm + b.keyTerm,
	}
	overlap(a.uses, b.uses, func(_, _, _ int) { t.present-- })
	overlap(a.fillers, b.fillers, func(filler, n, m int) {
		prior := s.Beta * s.Base[filler]
		t.fillerTerm += numeric.LogRising(prior, n+m) - numeric.LogRising(prior, n) - numeric.LogRising(prior, m)
	})
	return s.logLikelihood(t) - a.logLikelihood - b.logLikelihood
}
