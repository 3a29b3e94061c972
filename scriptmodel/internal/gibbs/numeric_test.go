package gibbs

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// A stuckSource makes a generator give the lowest or the highest number it can.
type stuckSource uint64

func (s stuckSource) Uint64() uint64 { return uint64(s) }

func TestCategoricalDrawStaysInRange(t *testing.T) {
	for _, rng := range []*rand.Rand{rand.New(stuckSource(0)), rand.New(stuckSource(math.MaxUint64)), newRand()} {
		for _, weights := range [][]float64{
			{1}, {0, 1, 0}, {0.1, 0.2, 0.3, 0, 0}, {0, 5e-324, 0}, {0, math.MaxFloat64, math.MaxFloat64, 0}, {0, math.Inf(1), 0},
		} {
			// A total may be too high by rounding.
			for _, total := range []float64{floats.Sum(weights), floats.Sum(weights) * (1 + 1e-9)} {
				if i := categorical(rng, weights, total); i < 0 || i >= len(weights) || weights[i] == 0 {
					t.Errorf("drew %d from %v", i, weights)
				}
			}
		}
		for _, weights := range [][]float64{{0, 0}, {math.NaN(), math.NaN()}} {
			if i := categorical(rng, weights, floats.Sum(weights)); i < 0 || i >= len(weights) {
				t.Errorf("drew %d from %v", i, weights)
			}
		}
		if i := categoricalLog(rng, []float64{math.Inf(-1), -1e6, -2e6}); i != 1 {
			t.Errorf("drew %d from log weights that allow only 1", i)
		}
	}
}

// The bounds are those that the settings allow.
func TestExtremePriorsLeaveAFiniteLegalState(t *testing.T) {
	rng := newRand()
	extreme := func() float64 { return []float64{1e-6, 1e6}[rng.IntN(2)] }
	wall := problem{name: "a wall of text", data: spell(strings.Repeat("abcdefg", 60)+" h", "h a"), model: extendedModel(4)}
	for _, p := range append(variedProblems(t), wall) {
		for range effort(32) {
			m := &p.model
			m.Realization, m.Participation = Beta{extreme(), extreme()}, Beta{extreme(), extreme()}
			if m.Repetition.Yes > 0 {
				m.Repetition = Beta{extreme(), extreme()}
			}
			m.Words.Symmetric, m.Words.Scale, m.Heads.Symmetric, m.Heads.Scale = extreme(), extreme(), extreme(), extreme()
			m.Rho0, m.Nu0, m.Regularization = min(extreme(), 20), extreme(), 10
			s := NewMallows(p.data, *m, 1, 0).State()
			s.Sweeps = 1000 // with the regularizer at its strongest
			c := sweep(p.restore(t, s), 10)
			if _, err := RestoreMallows(p.data, *m, c.State()); err != nil || math.IsNaN(c.LogJoint()) || math.IsInf(c.LogJoint(), 0) {
				t.Fatalf("%s: log joint %v and error %v with %+v", p.name, c.LogJoint(), err, *m)
			}
		}
	}
}

func TestLogProductSurvivesOverflow(t *testing.T) {
	for _, factors := range [][]float64{slices.Repeat([]float64{1e-90}, 9), slices.Repeat([]float64{1e90, 3}, 9)} {
		product, want := newLogProduct(), 0.0
		for _, x := range factors {
			product.times(x)
			want += math.Log(x)
		}
		if got := product.log(); !near(got, want) {
			t.Errorf("the log of the product of %v is %v, want %v", factors, got, want)
		}
	}
}
