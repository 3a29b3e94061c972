package contrast

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func TestMomentsAreThoseOfAllShuffles(t *testing.T) {
	strata, x, y := make([]int, 6), []float64{1, 1, 2, 3, 5, 9}, []float64{0, 0, 0, 0, 1, 4}
	var sums []float64
	for _, order := range combin.Permutations(len(y), len(y)) {
		var shuffled []float64
		for _, i := range order {
			shuffled = append(shuffled, y[i])
		}
		sums = append(sums, associate(strata, x, shuffled).sum)
	}
	a := associate(strata, x, y)
	testkit.Near(t, "the variance", a.variance, stat.Moment(2, sums, nil), 1e-9)
	testkit.Near(t, "the third moment", a.third, stat.Moment(3, sums, nil), 1e-9)
}

// tickets draws 120 runs on tickets of three levels. Harder tickets take more events, repeats and swaps.
// It returns each run's level, and whether it has the last event, which has nothing to do with the level.
func tickets(t *testing.T) (s *script.Script, levels []int, last []bool) {
	rng := rand.New(rand.NewPCG(1, 2))
	var esds [][]string
	var events []int
	for d := range 120 {
		level, own := d%3, []int{1, 2}
		if rng.IntN(4) <= level {
			own = []int{2, 1}
		}
		for e := 3; e < 15; e++ {
			for rng.IntN(e*e/3+1) <= level {
				own = append(own, e)
			}
		}
		if levels, last = append(levels, level), append(last, rng.IntN(2) == 0); last[d] {
			own = append(own, 15)
		}
		esds, events = append(esds, nil), append(events, own...)
		for _, e := range own {
			esds[d] = append(esds[d], fmt.Sprint("tool", e))
		}
	}
	c, _ := corpus.FromSlices(esds)
	read, err := text.Read(c, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	events, _ = script.Renumber(events)
	return script.Estimate(read, script.Labels{Events: events, Priors: script.Priors{Word: 0.1}}), levels, last
}

// outcomes divides the runs by a value for each, within strata if there are any.
func outcomes(t *testing.T, s *script.Script, value, stratum func(d int) any) *Division {
	c := s.Text.Corpus.Clone()
	c.Columns = []corpus.Column{{Name: "outcome"}, {Name: "ticket"}}
	for d := range c.ESDs {
		if c.ESDs[d].Values = []string{fmt.Sprint(value(d)), ""}; stratum != nil {
			c.ESDs[d].Values[1], c.WithinColumn = fmt.Sprint(stratum(d)), "ticket"
		}
	}
	d, err := Divide(c, "outcome")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestNoEffectIsSeldomFound(t *testing.T) {
	const runs = 400
	s, levels, _ := tickets(t)
	rng := rand.New(rand.NewPCG(3, 4))
	level, ticket := func(d int) any { return levels[d] }, func(d int) any { return d % 30 }
	good := func(d int) any { return rng.IntN(5) > 2*levels[d]-1 && rng.IntN(9) > 0 }
	rating := func(d int) any { return 1 + rng.IntN(3) + levels[d] }
	for _, c := range []struct {
		name           string
		value, stratum func(int) any
		confounded     bool
	}{
		{"two groups", func(int) any { return rng.IntN(4) == 0 }, nil, false},
		{"a rating", func(int) any { return rng.IntN(5) }, nil, false},
		{"a rating that is mostly 3", func(int) any { return 3 + rng.IntN(12)/11 - rng.IntN(12)/11 }, nil, false},
		{"a skewed time", func(int) any { return 1 / rng.Float64() }, nil, false},
		{"success within levels", good, level, false},
		{"success within tickets", good, ticket, false},
		{"a rating within tickets", rating, ticket, false},
		{"success without the strata", good, nil, true},
		{"a rating without the strata", rating, nil, true},
	} {
		some, single := 0.0, map[string]float64{}
		for range runs {
			all := outcomes(t, s, c.value, c.stratum).Compare(s)
			if all[0].Differs() {
				some += 1.0 / runs
			}
			for _, one := range all {
				if one.P < Level && !one.Kind.IsShare() {
					single[string(one.Kind)] += 1.0 / runs
				}
			}
		}
		t.Logf("%s: %.3f, and %v unadjusted", c.name, some, single)
		if c.confounded && some < 0.5 || !c.confounded && max(some, single["length"], single["repeats"]) > 0.08 {
			t.Errorf("%s: a share of %.3f of the runs find a difference, and %v before adjusting", c.name, some, single)
		}
	}
}

func TestAnEffectIsFoundWithinStrata(t *testing.T) {
	s, levels, last := tickets(t)
	rng := rand.New(rand.NewPCG(5, 6))
	d := outcomes(t, s, func(d int) any {
		switch rating := 2*levels[d] + rng.IntN(3); {
		case d == 0:
			return 1e9
		case last[d]:
			return rating + 2
		default:
			return rating
		}
	}, func(d int) any { return levels[d] })
	found := slices.DeleteFunc(d.Compare(s), func(c Comparison) bool { return !c.Differs() || !c.Kind.IsShare() })
	if !d.Trend || len(found) != 1 || found[0].Event != len(s.Events) || found[0].Low <= 0 {
		t.Errorf("the groups %v differ in %+v", d.Groups, found)
	}
}
