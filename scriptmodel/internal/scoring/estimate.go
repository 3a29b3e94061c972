package scoring

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// coverage is that of every interval: the usual one in a paper.
	coverage = 0.95
	// fewestESDs is the least that gives an interval. With fewer, taking one
	// out leaves no pair of write-ups to score.
	fewestESDs = 3
	// rounding is a difference or a standard error that only floating point made.
	rounding = 1e-12
)

// An Estimate is a value with its doubt. Its interval and its test are NaN
// where there was too little to resample.
type Estimate struct {
	Value float64

	variance float64
	// unsure is the sum, over the variance's independent parts, of each one's
	// square over its degrees of freedom (Welch and Satterthwaite).
	unsure float64
}

func (e *Estimate) doubt(variance float64, observations int) {
	e.variance += variance
	e.unsure += variance * variance / float64(observations-1)
}

// F1 is the mean F1 of one system's runs on one corpus. Its doubt covers the
// write-ups, and the seeds if there are several runs.
func F1(runs ...Score) Estimate { return Lead(runs, nil) }

// Lead is how much higher the mean F1 of the runs in a is than that of those in
// b, which are on the same write-ups. It is paired: a write-up that is hard for
// both adds no doubt.
func Lead(a, b []Score) Estimate {
	var e Estimate
	var influence []float64
	esds := 0
	for side, runs := range [][]Score{a, b} {
		weight, f1 := float64(1-2*side)/float64(len(runs)), make([]float64, len(runs))
		for i, run := range runs {
			influence = append(influence, make([]float64, max(0, len(run.influence)-len(influence)))...)
			floats.AddScaled(influence[:len(run.influence)], weight, run.influence)
			e.Value, f1[i], esds = e.Value+weight*run.F1, run.F1, max(esds, run.esds)
		}
		if len(runs) > 1 {
			e.doubt(stat.Variance(f1, nil)/float64(len(runs)), len(runs))
		}
	}
	if esds < fewestESDs {
		return Estimate{e.Value, math.NaN(), math.NaN()}
	}
	e.doubt(floats.Dot(influence, influence), esds)
	return e
}

// Mean averages estimates from different corpora. Its doubt is about these
// corpora, and not about which corpora were chosen.
func Mean(estimates ...Estimate) Estimate {
	var sum Estimate
	for _, e := range estimates {
		sum = Estimate{sum.Value + e.Value, sum.variance + e.variance, sum.unsure + e.unsure}
	}
	n := float64(len(estimates))
	return Estimate{sum.Value / n, sum.variance / (n * n), sum.unsure / (n * n * n * n)}
}

// Sample is the mean of independent values, such as one for each scenario.
func Sample(values []float64) Estimate {
	e := Estimate{Value: stat.Mean(values, nil)}
	e.doubt(stat.Variance(values, nil)/float64(len(values)), len(values))
	return e
}

func (e Estimate) distribution() distuv.StudentsT {
	return distuv.StudentsT{Sigma: math.Sqrt(e.variance), Nu: e.variance * e.variance / e.unsure}
}

// Interval is the 95% t interval.
func (e Estimate) Interval() (low, high float64) {
	switch {
	case math.IsNaN(e.variance):
		return math.NaN(), math.NaN()
	case math.Sqrt(e.variance) < rounding:
		return e.Value, e.Value
	}
	half := e.distribution().Quantile((1 + coverage) / 2)
	return e.Value - half, e.Value + half
}

// ScoreInterval is the Interval of a value that lies between 0 and 1.
func (e Estimate) ScoreInterval() (low, high float64) {
	low, high = e.Interval()
	return max(low, 0), min(high, 1)
}

// P is the two-sided p-value against a true value of 0.
func (e Estimate) P() float64 {
	switch {
	case math.IsNaN(e.variance):
		return math.NaN()
	case math.Abs(e.Value) < rounding:
		return 1
	case math.Sqrt(e.variance) < rounding:
		return 0
	}
	return 2 * e.distribution().CDF(-math.Abs(e.Value))
}
