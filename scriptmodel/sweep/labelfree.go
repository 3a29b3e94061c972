package sweep

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A Score judges a fit's events without gold labels. Higher is better, and only
// fits of one corpus can be compared.
type Score struct {
	// Value is how much the events shorten a description of the corpus, in nats
	// a step. Noise is its standard error over write-ups.
	Value, Noise float64

	parts []float64 // one for each write-up; Value is their mean
}

// ScoreOf scores the events that a fit gave to its steps. One fixed model judges
// them all, so the fit's own settings cannot flatter it.
func ScoreOf(fit *scriptmodel.Result) Score {
	parts := savings(readLabelled(fit))
	value, noise := meanAndError(parts)
	return Score{value, noise, parts}
}

// String gives the value and its noise.
func (s Score) String() string { return fmt.Sprintf("%.3f ± %.3f", s.Value, s.Noise) }

// Compare returns how much s gains over the score of another fit of the same
// corpus. Write-ups are compared in pairs, so the noise is less than a score's own.
func (s Score) Compare(other Score) Difference {
	if len(s.parts) != len(other.parts) {
		return Difference{math.NaN(), math.NaN()}
	}
	gains := make([]float64, len(s.parts))
	for i := range gains {
		gains[i] = s.parts[i] - other.parts[i]
	}
	value, noise := meanAndError(gains)
	return Difference{value, noise}
}

// A Difference is one score less another, with its standard error.
type Difference struct{ Value, Noise float64 }

// clearMargin is the number of standard errors that chance seldom exceeds.
const clearMargin = 2

// Clear reports whether the difference beats its noise.
func (d Difference) Clear() bool { return math.Abs(d.Value) > clearMargin*d.Noise }

// String gives the difference, its noise, and what to make of it.
func (d Difference) String() string {
	verdict := "within the noise"
	switch {
	case d.Clear() && d.Value > 0:
		verdict = "better"
	case d.Clear():
		verdict = "worse"
	}
	return fmt.Sprintf("%+.3f ± %.3f: %s", d.Value, d.Noise, verdict)
}

// meanAndError gives one value an error of NaN, which nothing beats.
func meanAndError(values []float64) (mean, standardError float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	return mean, stat.StdErr(deviation, float64(len(values)))
}
