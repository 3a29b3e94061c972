package ordering

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"
)

func TestArrangeLeavesNoMoveThatHelps(t *testing.T) {
	const n = 6
	rng := rand.New(rand.NewPCG(1, 4))
	for range 100 {
		before := mat.NewDense(n, n, nil)
		before.Apply(func(int, int, float64) float64 { return rng.Float64() }, before)
		agreement := func(order []int) (sum float64) {
			for place, i := range order {
				for _, j := range order[place+1:] {
					sum += before.At(i, j)
				}
			}
			return sum
		}
		order := Arrange(before)
		if !slices.Equal(slices.Sorted(slices.Values(order)), []int{0, 1, 2, 3, 4, 5}) {
			t.Fatalf("%v is no order", order)
		}
		for _, move := range combin.Cartesian([]int{n, n}) {
			moved := slices.Insert(slices.Delete(slices.Clone(order), move[0], move[0]+1), move[1], order[move[0]])
			if agreement(moved) > agreement(order)+1e-6 {
				t.Fatalf("%v is better than %v", moved, order)
			}
		}
	}
}

func TestATallyPassesOverStepsOfNoEvent(t *testing.T) {
	tally := Count([][]int{{2, 0, 1, 2}, {2, 3, 1}, {0}}, 3)
	if tally.Next[2][1] != 1 || tally.Next[Edge][2] != 2 || tally.Next[1][Edge] != 1 {
		t.Errorf("the successions are %v", tally.Next)
	}
	// Only an event's first step in a write-up has a say in what comes before what.
	if tally.Before[2][1] != 2 || tally.Before[1][2] != 0 || tally.Steps[2] != 3 || tally.ESDs[2] != 2 {
		t.Errorf("the tally is %+v", tally)
	}
	if got := tally.Best(); !slices.Equal(got, []int{2, 3, 1}) {
		t.Errorf("the best order is %v", got)
	}
}

func TestOneOfTwoEventsPrecedesTheOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tally := Count(rapid.SliceOf(rapid.SliceOf(rapid.IntRange(0, 3))).Draw(t, "labels"), 3)
		if sum := tally.Precedes(1, 2) + tally.Precedes(2, 1); math.Abs(sum-1) > 1e-9 {
			t.Fatalf("the two chances add up to %v", sum)
		}
	})
}
