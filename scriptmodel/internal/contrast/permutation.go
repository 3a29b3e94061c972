package contrast

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// An association is the sum of the products of x and y, each less its stratum's mean.
// Its test is that of Cochran, Mantel and Haenszel, which with ranks for x is a test
// of trend, and with ranks for y is Wilcoxon's.
type association struct {
	sum float64
	// variance and third are the sum's moments over all ways to shuffle y within strata.
	variance, third float64
	// spread is the sum of the squares of x, and step about the least by which a shuffle can change the sum.
	spread, step float64
}

// associate takes values that are sorted by stratum.
func associate(strata []int, x, y []float64) (a association) {
	for from, to := 0, 0; from < len(strata); from = to {
		for to < len(strata) && strata[to] == strata[from] {
			to++
		}
		n := float64(to - from)
		meanX, meanY := floats.Sum(x[from:to])/n, floats.Sum(y[from:to])/n
		var x2, x3, y2, y3 float64
		for i := from; i < to; i++ {
			dx, dy := x[i]-meanX, y[i]-meanY
			a.sum, x2, x3, y2, y3 = a.sum+dx*dy, x2+dx*dx, x3+dx*dx*dx, y2+dy*dy, y3+dy*dy*dy
		}
		a.spread, a.variance = a.spread+x2, a.variance+x2*y2/max(n-1, 1)
		if n > 2 {
			a.third += x3 * y3 * n / ((n - 1) * (n - 2))
		}
	}
	a.step = leastStep(x) * leastStep(y)
	return a
}

// leastStep is the least difference between neighbours that differ.
func leastStep(values []float64) float64 {
	least := math.Inf(1)
	for i := 1; i < len(values); i++ {
		if step := math.Abs(values[i] - values[i-1]); step > 0 {
			least = min(least, step)
		}
	}
	return least
}

// p is two-sided, with a continuity correction. The sum of a rare event is skewed, so
// its long tail is that of a gamma distribution with the same three moments (Pearson's type III).
func (a association) p() float64 {
	if a.variance == 0 {
		return 1
	}
	z, skew := max(math.Abs(a.sum)-a.step/2, 0)/math.Sqrt(a.variance), math.Copysign(1, a.sum)*a.third/math.Pow(a.variance, 1.5)
	tail := distuv.UnitNormal.CDF(-z)
	if shape := 4 / (skew * skew); skew > 0.01 {
		tail = max(tail, mathext.GammaIncRegComp(shape, shape+z*math.Sqrt(shape)))
	}
	return min(2*tail, 1)
}

// ranks count from 1, and ties share their mean rank.
func ranks(values []float64) []float64 {
	sorted, order, ranks := append([]float64(nil), values...), make([]int, len(values)), make([]float64, len(values))
	floats.Argsort(sorted, order)
	for from, to := 0, 0; from < len(sorted); from = to {
		for to < len(sorted) && sorted[to] == sorted[from] {
			to++
		}
		for _, i := range order[from:to] {
			ranks[i] = float64(from+to+1) / 2
		}
	}
	return ranks
}
