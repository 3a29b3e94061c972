// Package contrast compares groups of ESDs on one script: which events a group
// includes more often, which two it puts in another order, and how long its ESDs are.
//
// The ESD is the unit. The script is estimated without the groups, so if they do not
// differ, every way to deal a stratum's ESDs among them is as likely as any other.
package contrast

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Level is the adjusted p-value below which groups are said to differ.
const Level = 0.05

// A Comparison sets a group against the other group, or against all others.
type Comparison struct {
	Question
	// Group indexes the division's, and Versus names the other side.
	Group        int
	Versus       string
	Ours, Theirs Count
	// Difference is our mean less theirs, and Low to High its 95% confidence interval.
	// With strata it is the mean of their differences, by Mantel and Haenszel's weights.
	Difference, Low, High float64
	// Adjusted is P, allowing for all the comparisons.
	P, Adjusted float64

	// exact marks one that is left to Fisher's test, and fixed one whose answers could not have differed.
	exact, fixed bool
}

// Differs reports whether the difference is more than chance would give.
func (c Comparison) Differs() bool { return c.Adjusted < Level }

// Compare returns the comparisons that both sides have answers to, the clearest difference first.
func (d *Division) Compare(s *script.Script) (all []Comparison) {
	d.ask(s, func(q Question, answers []answer) {
		var total Count
		for _, count := range q.Counts {
			total = Count{total.Sum + count.Sum, total.Of + count.Of}
		}
		for g, ours := range q.Counts {
			c := Comparison{Question: q, Group: g, Versus: "all others", Ours: ours, Theirs: Count{total.Sum - ours.Sum, total.Of - ours.Of}}
			if len(d.Groups) == 2 {
				c.Versus = d.Groups[1].Name
			}
			if c.Ours.Of > 0 && c.Theirs.Of > 0 && (g == 0 || len(d.Groups) > 2) {
				d.measure(&c, answers)
				all = append(all, c)
			}
		}
	})
	test(all)
	return all
}

// measure fills in the difference, and the p-value unless it is Fisher's.
func (d *Division) measure(c *Comparison, answers []answer) {
	plain := c.Kind.IsShare() && len(d.Within) == 0
	if plain {
		c.Difference, c.Low, c.High = newcombe(c.Ours, c.Theirs)
	}
	if c.exact = plain && !d.Trend; c.exact {
		return
	}
	strata, x, y := make([]int, len(answers)), make([]float64, len(answers)), make([]float64, len(answers))
	for i, a := range answers {
		strata[i], x[i], y[i] = d.stratum[a.esd], numeric.Indicator(d.group[a.esd] == c.Group), float64(a.value)
	}
	if !plain {
		effect := associate(strata, x, y)
		c.Difference = effect.sum / effect.spread
		half := z95 * math.Sqrt(effect.variance) / effect.spread
		if c.Low, c.High = c.Difference-half, c.Difference+half; c.Kind.IsShare() {
			c.Low, c.High = max(c.Low, -1), min(c.High, 1)
		}
	}
	// Ranks keep one extreme value from deciding a test.
	if !c.Kind.IsShare() {
		y = ranks(y)
	}
	if d.Trend {
		for i, a := range answers {
			x[i] = d.rank[a.esd]
		}
	}
	found := associate(strata, x, y)
	c.P, c.fixed = found.p(), found.variance == 0
}
