package gibbs

import (
	"slices"
	"testing"
)

// spaced returns the multiples up to n of the least power of two that gives at
// most limit of them.
func spaced(n, limit int) []int {
	for stride := 1; ; stride *= 2 {
		var multiples []int
		for i := stride; i <= n; i += stride {
			multiples = append(multiples, i)
		}
		if len(multiples) <= limit {
			return multiples
		}
	}
}

func TestDrawsAreEvenlySpacedAfterBurnIn(t *testing.T) {
	model := extendedModel(6)
	model.BurnIn = 7
	c := NewMallows(spell("a b c d", "a c d", "b b a d e"), model, 1, 0)
	events := [][]uint8{nil}
	for range 10 * maxDraws {
		events = append(events, slices.Clone(sweep(c, 1).Events()))
		var want [][]uint8
		for _, n := range spaced(c.Sweeps()-model.BurnIn, maxDraws) {
			want = append(want, events[model.BurnIn+n])
		}
		if got := c.History().Draws; !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("after sweep %d the draws are %v, want %v", c.Sweeps(), got, want)
		}
	}
}

func TestTraceIsEvenlySpaced(t *testing.T) {
	c := NewMallows(spell("a b"), extendedModel(2), 1, 0)
	for _, sweeps := range []int{1, maxPoints, maxPoints + 1, maxPoints + 2, 2*maxPoints + 1, 2*maxPoints + 2, 2*maxPoints + 9} {
		var got []int
		for _, point := range sweep(c, sweeps-c.Sweeps()).History().Trace {
			got = append(got, point.Sweep)
		}
		if want := spaced(sweeps, maxPoints); !slices.Equal(got, want) {
			t.Errorf("after sweep %d the trace has %d points, want the %d multiples of %d", sweeps, len(got), len(want), want[0])
		}
	}
}

func TestPointDescribesTheState(t *testing.T) {
	for _, p := range variedProblems(t) {
		c := sweep(NewMallows(p.data, p.model, 1, 0), 9)
		s, inversions, rho, dispersions := c.State(), 0, 0.0, 0.0
		for e, sum := range p.inversionSums(s) {
			inversions += sum
			if slices.Contains(s.Events, uint8(e)) {
				rho, dispersions = rho+s.Rho[e], dispersions+1
			}
		}
		want := Point{
			Sweep: 9, LogJoint: c.LogJoint(), Events: len(slices.Compact(slices.Sorted(slices.Values(s.Events)))),
			MeanRho: rho / dispersions, Inversions: float64(inversions) / float64(p.data.NumESDs()),
		}
		if got := s.Trace[8]; got != want {
			t.Errorf("%s: got %+v, want %+v", p.name, got, want)
		}
	}
}
