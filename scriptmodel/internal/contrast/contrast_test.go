package contrast

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

func fisher(all []Comparison) {
	for i := range all {
		all[i].exact = true
	}
	test(all)
}

// The tea tasting, with 34 of the 70 ways at least as extreme; and a table that is
// not symmetric, whose ways are 1, 12, 18 and 4 of 35.
func TestPIsFishers(t *testing.T) {
	for want, c := range map[float64]Comparison{
		34.0 / 70: {Ours: Count{3, 4}, Theirs: Count{1, 4}},
		5.0 / 35:  {Ours: Count{0, 3}, Theirs: Count{3, 4}},
		1:         {Ours: Count{5, 5}, Theirs: Count{9, 9}},
	} {
		all := []Comparison{c}
		fisher(all)
		testkit.Near(t, "p", all[0].P, want, 1e-9)
		testkit.Near(t, "the adjusted p of the only test", all[0].Adjusted, want, 1e-9)
	}
}

// Example (a) of Table II in Newcombe (1998), Statistics in Medicine 17.
func TestIntervalIsNewcombes(t *testing.T) {
	difference, low, high := newcombe(Count{56, 70}, Count{48, 80})
	testkit.Near(t, "the difference", difference, 0.2, 1e-9)
	testkit.Near(t, "its low end", low, 0.0524, 1e-4)
	testkit.Near(t, "its high end", high, 0.3339, 1e-4)
}

func TestOnlyTestsThatCouldRejectCount(t *testing.T) {
	plain, open, rare := Comparison{Ours: Count{18, 20}, Theirs: Count{8, 20}}, Comparison{Ours: Count{13, 20}, Theirs: Count{13, 20}}, Comparison{Ours: Count{1, 20}, Theirs: Count{0, 20}}
	all := []Comparison{rare, open, rare, plain, open}
	fisher(all)
	testkit.Near(t, "the adjusted p", all[0].Adjusted, 3*all[0].P, 1e-9)
}

func TestChanceAloneSeldomGivesAnyDifference(t *testing.T) {
	const runs, questions, esds = 400, 30, 40
	rng, adjusted, raw := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range runs {
		all := make([]Comparison, questions)
		for q := range all {
			all[q].Ours.Of, all[q].Theirs.Of = esds, esds
			for range esds {
				for _, side := range []*Count{&all[q].Ours, &all[q].Theirs} {
					if rng.IntN(questions) < q {
						side.Sum++
					}
				}
			}
		}
		if fisher(all); all[0].Differs() {
			adjusted++
		}
		if all[0].P < Level {
			raw++
		}
	}
	if most := runs*Level + 3*math.Sqrt(runs*Level); float64(adjusted) > most || raw < runs/3 {
		t.Errorf("%d of %d runs show a difference, and %d without the adjustment", adjusted, runs, raw)
	}
}
