// Package numeric holds the small pieces of arithmetic that several models share.
package numeric

import "math"

// Logistic turns log odds into a probability.
func Logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Logit turns a probability into log odds.
func Logit(p float64) float64 { return math.Log(p / (1 - p)) }

// Indicator is 1 if something holds, and else 0.
func Indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// LogGamma is log Γ(x), for a positive x.
func LogGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

// LogRising is the log of x (x+1) ... (x+n-1).
func LogRising(x float64, n int) float64 {
	if n == 0 {
		return 0
	}
	return LogGamma(x+float64(n)) - LogGamma(x)
}
