package mcmc

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// expectMean allows four Monte Carlo standard errors, and insists that they
// are small, so that a stuck chain cannot pass.
func expectMean(t *testing.T, what string, draws []float64, f func(float64) float64, want float64) {
	t.Helper()
	values := transform([][]float64{draws}, f)
	size := effectiveSize(split(values))
	mean, deviation := stat.MeanStdDev(values[0], nil)
	if standardError := deviation / math.Sqrt(size); !(size > 500 && math.Abs(mean-want) < 4*standardError) {
		t.Errorf("%s = %.4f ± %.4f from %.0f effective draws, want %.4f", what, mean, standardError, size, want)
	}
}

func below(limit float64) func(float64) float64 {
	return func(x float64) float64 {
		if x < limit {
			return 1
		}
		return 0
	}
}

func TestSliceDrawsFromItsDensity(t *testing.T) {
	gamma, beta := distuv.Gamma{Alpha: 2, Beta: 3}, distuv.Beta{Alpha: 0.8, Beta: 2}
	narrow, wide := distuv.Normal{Mu: -1, Sigma: 0.3}, distuv.Normal{Mu: 2, Sigma: 1}
	for _, c := range []struct {
		name         string
		logProb, cdf func(float64) float64
		width        float64
	}{
		{"gamma", gamma.LogProb, gamma.CDF, 1},
		{"beta, width far too large", beta.LogProb, beta.CDF, 1000},
		{"normal, stepping out cut short", distuv.UnitNormal.LogProb, distuv.UnitNormal.CDF, 0.03},
		{
			"two modes",
			func(x float64) float64 { return math.Log(narrow.Prob(x) + wide.Prob(x)) },
			func(x float64) float64 { return (narrow.CDF(x) + wide.CDF(x)) / 2 },
			2,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			rng, x := seeded(), 0.5
			draws := make([]float64, 30000)
			for i := range draws {
				x = Slice(rng, c.logProb, x, c.width)
				draws[i] = x
			}
			for _, limit := range []float64{0.1, 0.4, 0.8} {
				expectMean(t, "share below a point", draws, below(limit), c.cdf(limit))
			}
		})
	}
}

func TestSliceEndsOnHopelessInput(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, width := range []float64{1, 0, math.NaN(), math.Inf(1)} {
			if got := Slice(seeded(), func(float64) float64 { return value }, 3, width); got != 3 {
				t.Errorf("density %v, width %v: moved to %v", value, width, got)
			}
		}
	}
	if got := Slice(seeded(), func(float64) float64 { return 0 }, 0, 1); !(math.Abs(got) <= maxWidths) {
		t.Errorf("a flat density gave %v", got)
	}
}

// The prior has unit variances and correlation 0.6. Observing x₀ as 2 with
// variance 1/4 gives the means 1.6 and 0.96, and the variances 0.2 and 0.712.
func TestEllipticalDrawsFromAGaussianPosterior(t *testing.T) {
	rng := seeded()
	logLik := func(x []float64) float64 { return -2 * (x[0] - 2) * (x[0] - 2) }
	x, scratch := make([]float64, 2), make([]float64, 2)
	current := logLik(x)
	var draws [2][]float64
	for range 40000 {
		z := rng.NormFloat64()
		current = Elliptical(rng, x, []float64{z, 0.6*z + 0.8*rng.NormFloat64()}, scratch, logLik, current)
		if current != logLik(x) {
			t.Fatal("the likelihood returned is not that of x")
		}
		draws[0], draws[1] = append(draws[0], x[0]), append(draws[1], x[1])
	}
	for i, want := range []struct{ mean, variance float64 }{{1.6, 0.2}, {0.96, 0.712}} {
		expectMean(t, "mean", draws[i], func(x float64) float64 { return x }, want.mean)
		expectMean(t, "variance", draws[i], func(x float64) float64 { return (x - want.mean) * (x - want.mean) }, want.variance)
	}
}

func TestEllipticalStaysPutOnHopelessInput(t *testing.T) {
	x := []float64{1, 2}
	got := Elliptical(seeded(), x, []float64{3, 4}, make([]float64, 2), func([]float64) float64 { return math.NaN() }, -5)
	if got != -5 || !slices.Equal(x, []float64{1, 2}) {
		t.Errorf("moved to %v with log likelihood %v", x, got)
	}
}

func TestSamplersAllocateNothing(t *testing.T) {
	rng, x, prior, scratch := seeded(), []float64{1}, []float64{0.5}, []float64{0}
	allocations := testing.AllocsPerRun(100, func() {
		centre := rng.Float64()
		Slice(rng, func(x float64) float64 { return -math.Abs(x - centre) }, 0, 1)
		logLik := func(x []float64) float64 { return -math.Abs(x[0] - centre) }
		Elliptical(rng, x, prior, scratch, logLik, logLik(x))
	})
	if allocations != 0 {
		t.Errorf("%v allocations a call", allocations)
	}
}
