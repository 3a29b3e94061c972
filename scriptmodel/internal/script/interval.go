package script

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Interval is an estimate with a 90% interval.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// The quantiles of every interval.
const lowQuantile, highQuantile = 0.05, 0.95

// jeffreys is the pseudo-count of a proportion that has no prior of its own.
const jeffreys = 0.5

// NoInterval stands for an estimate that cannot be made.
func NoInterval() Interval { return Interval{math.NaN(), math.NaN(), math.NaN()} }

// Widened returns the least interval that holds both i and its value.
func (i Interval) Widened() Interval {
	return Interval{i.Value, min(i.Low, i.Value), max(i.High, i.Value)}
}

// Proportion summarizes the beta distribution of these counts.
func Proportion(yes, no float64) Interval {
	beta := distuv.Beta{Alpha: yes, Beta: no}
	return Interval{beta.Mean(), beta.Quantile(lowQuantile), beta.Quantile(highQuantile)}.Widened()
}
