package mallows_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
	"github.com/scriptmodel/toolkit/scriptmodel/mallows"
)

func inversions(t *testing.T, order []int) []int {
	t.Helper()
	counts, err := mallows.Inversions(order)
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

// The values are those of the tests of BayesMallows (commit b1f045fd), whose
// dispersion alpha is K times ours.
func TestPublishedValues(t *testing.T) {
	model := mallows.Model{Rho: slices.Repeat([]float64{0.3}, 9)}
	testkit.Near(t, "log normalizer", model.LogNormalizer(), 9.69641008390133, 1e-12)

	mean := 0.0
	for m := 2; m <= 5; m++ {
		mean += dispersion.MeanInversions(1, m)
	}
	testkit.Near(t, "expected distance", mean, 1.74913673651759, 1e-12)

	// 13254 is 2 swaps from 12345, and its reverse is 8.
	for want, order := range map[int][]int{2: {0, 2, 1, 4, 3}, 8: {3, 4, 1, 2, 0}} {
		distance := 0
		for _, count := range inversions(t, order) {
			distance += count
		}
		if distance != want {
			t.Errorf("%v has %d inversions, want %d", order, distance, want)
		}
	}
}

// The values come from a separate program that enumerated all orderings.
func TestUnequalDispersions(t *testing.T) {
	for _, c := range []struct {
		rho, means []float64
		logZ       float64
	}{
		{[]float64{1, 1, 1}, []float64{0.507347265414, 0.424789617396, 0.268941421370}, 1.161057350524},
		{[]float64{0.5, 1, 2}, []float64{0.915423511538, 0.424789617396, 0.119202922022}, 1.321872647186},
		{
			[]float64{0.38, 0.44, 0.1, 0.2, 1, 0.1},
			[]float64{1.636706983472, 1.348206000988, 1.800861532091, 1.252790682463, 0.424789617396, 0.475020812521},
			5.620524005972,
		},
		{[]float64{0, 0, 0}, []float64{1.5, 1, 0.5}, math.Log(24)},
	} {
		testkit.Near(t, fmt.Sprint("log normalizer of ", c.rho), mallows.Model{Rho: c.rho}.LogNormalizer(), c.logZ, 1e-11)
		for i, want := range c.means {
			testkit.Near(t, fmt.Sprint("mean ", i, " of ", c.rho), dispersion.MeanInversions(c.rho[i], len(c.rho)+1-i), want, 1e-11)
		}
	}
}

func TestOrdersAreNotRanks(t *testing.T) {
	model := mallows.Model{Rho: []float64{0.5, 1, 2}}
	for _, c := range []struct {
		order, counts []int
		probability   float64
	}{
		{[]int{0, 1, 2, 3}, []int{0, 0, 0}, 0.266635519898},
		{[]int{1, 2, 0, 3}, []int{2, 0, 0}, 0.098089726057}, // the inverse of the next
		{[]int{2, 0, 1, 3}, []int{1, 1, 0}, 0.059494426256},
		{[]int{3, 2, 1, 0}, []int{3, 2, 1}, 0.001089678427},
	} {
		if got := inversions(t, c.order); !slices.Equal(got, c.counts) {
			t.Errorf("Inversions(%v) = %v, want %v", c.order, got, c.counts)
		}
		testkit.Near(t, fmt.Sprint("probability of ", c.order), math.Exp(model.LogProb(c.order)), c.probability, 1e-11)
	}
}

func TestProbabilitiesAddUpToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		model := mallows.Model{Rho: rapid.SliceOfN(rapid.Float64Range(-2, 8), 0, 5).Draw(t, "rho")}
		sum, k := 0.0, len(model.Rho)+1
		for _, order := range combin.Permutations(k, k) {
			sum += math.Exp(model.LogProb(order))
		}
		if !(math.Abs(sum-1) < 1e-12) {
			t.Fatalf("the probabilities add up to %v", sum)
		}
	})
}

func TestOrderUndoesInversions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).Perm(rapid.IntRange(1, 40).Draw(t, "items"))
		counts, err := mallows.Inversions(order)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := mallows.Order(counts); err != nil || !slices.Equal(got, order) {
			t.Fatalf("Order(%v) = %v, %v; want %v", counts, got, err, order)
		}
	})
}

func TestRandDrawsEachOrderAsOftenAsItShould(t *testing.T) {
	const draws = 40000
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rho := range [][]float64{{0.5, 1, 2}, {0, -0.7, 1e-12}} {
		model, seen := mallows.Model{Rho: rho}, map[[4]int]float64{}
		for range draws {
			seen[[4]int(model.Rand(rng))]++
		}
		for _, order := range combin.Permutations(4, 4) {
			p := math.Exp(model.LogProb(order))
			testkit.Near(t, fmt.Sprint("share of ", order), seen[[4]int(order)]/draws, p, 4*math.Sqrt(p*(1-p)/draws))
		}
	}
}

func TestImpossibleInputIsRefused(t *testing.T) {
	for _, c := range []struct {
		convert func([]int) ([]int, error)
		input   []int
		want    string
	}{
		{mallows.Inversions, nil, "empty"},
		{mallows.Inversions, []int{1, 2}, "item 2 is not between 0 and 1"},
		{mallows.Inversions, []int{-1, 0}, "item -1 is not between"},
		{mallows.Inversions, []int{1, 1}, "item 1 occurs twice"},
		{mallows.Order, []int{0, 2}, "item 1 has 2 inversions"},
		{mallows.Order, []int{-1}, "item 0 has -1 inversions"},
	} {
		if _, err := c.convert(c.input); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.input, err, c.want)
		}
	}
	for _, order := range [][]int{{0}, {0, 0}, {0, 1, 2}} {
		if got := (mallows.Model{Rho: []float64{1}}).LogProb(order); !math.IsInf(got, -1) {
			t.Errorf("LogProb(%v) = %v, want -Inf", order, got)
		}
	}
}

func TestPosteriorIsPriorTimesLikelihood(t *testing.T) {
	orders := [][]int{{1, 2, 0, 3}, {0, 1, 2, 3}, {3, 2, 1, 0}}
	prior := dispersion.NewPrior(1, 2.5, 4)
	posterior := prior.Update(2+0+3, 3)
	gap := func(rho float64) float64 {
		joint := prior.LogProb(rho)
		for _, order := range orders {
			joint += mallows.Model{Rho: []float64{rho, 1, 2}}.LogProb(order)
		}
		return joint - posterior.LogProb(rho)
	}
	for _, rho := range []float64{0, 0.3, 5} {
		testkit.Near(t, fmt.Sprint("the constant at ", rho), gap(rho), gap(1), 1e-12)
	}
}
