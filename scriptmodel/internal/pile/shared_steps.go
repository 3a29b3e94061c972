package pile

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// sameSteps is the share of steps that two variants of one task have in common.
const sameSteps = 0.58

// sharedSteps is positive for two groups whose words differ only in the lesser part of
// their steps, as when people order by phone or on a website and then all wait, pay and eat.
func (s *Sorter) sharedSteps(a, b *group) float64 {
	p, q := s.termShares(a), s.termShares(b)
	return (s.sharedPart(a, p, q)+s.sharedPart(b, q, p))/2 - sameSteps
}

// termShares returns the share of a group's write-ups that have each term.
func (s *Sorter) termShares(g *group) []float64 {
	shares := make([]float64, len(g.sum))
	for _, d := range g.members {
		for _, c := range s.rows[d] {
			shares[c.Index] += 1 / g.size()
		}
	}
	return shares
}

// sharedPart is the share of a group's steps whose common terms the other group has too,
// at least a third as often. A step without a common term does not count.
func (s *Sorter) sharedPart(g *group, ours, theirs []float64) float64 {
	common := func(term int) bool { return ours[term] >= max(0.15, 2.5/g.size()) }
	own := func(term int) bool { return common(term) && theirs[term] < ours[term]/3 }
	steps, shared := 0.0, 0.0
	for _, d := range g.members {
		for _, terms := range s.steps[d] {
			if slices.ContainsFunc(terms, common) {
				steps, shared = steps+1, shared+numeric.Indicator(!slices.ContainsFunc(terms, own))
			}
		}
	}
	return shared / max(steps, 1)
}
