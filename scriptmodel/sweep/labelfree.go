package sweep

import (
	_ "embed" // for the weights
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// The weights predict which of two fits has the higher F1. TestRefitTheScore writes them.
//
//go:embed weights.json
var weightsJSON []byte

// A Score judges a fit's events without gold labels. Higher is better, and only
// fits of one corpus can be compared.
type Score struct {
	// Value is how well the events gather steps that are alike, and predict their
	// words and order. Noise is its standard error over write-ups.
	Value, Noise float64

	// These have a value for each step. Value is the mean of earned.
	earned           []float64
	writeUps, events []int
}

// ScoreOf scores the events that a fit gave to its steps. One fixed measure judges
// them all, so the fit's own settings cannot flatter it.
func ScoreOf(fit *scriptmodel.Result) Score {
	fitted := fitting.ScriptOf(fit)
	var weights features
	_ = json.Unmarshal(weightsJSON, &weights) // The file is our own.
	s := Score{events: fitted.Assigned}
	for _, f := range judge(fitted.Text, fitted.Assigned) {
		s.earned = append(s.earned, floats.Dot(weights.vector(), f.vector()))
	}
	for at := range fitted.Text.All() {
		s.writeUps = append(s.writeUps, at.ESD)
	}
	s.Value, s.Noise = stat.Mean(s.earned, nil), math.Sqrt(varianceOfMean(s.earned, s.writeUps))
	return s
}

// String gives the value and its noise.
func (s Score) String() string { return fmt.Sprintf("%.3f ± %.3f", s.Value, s.Noise) }

// Compare returns how much s gains over the score of another fit of the same
// corpus. The noise is that among write-ups and that among events: another seed
// merges or splits a whole event, which moves every write-up the same way.
func (s Score) Compare(other Score) Difference {
	if len(s.earned) == 0 || !slices.Equal(s.writeUps, other.writeUps) {
		return Difference{math.NaN(), math.NaN()}
	}
	gains := floats.SubTo(make([]float64, len(s.earned)), s.earned, other.earned)
	amongEvents := (varianceOfMean(gains, s.events) + varianceOfMean(gains, other.events)) / 2
	return Difference{stat.Mean(gains, nil), math.Sqrt(varianceOfMean(gains, s.writeUps) + amongEvents)}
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

// varianceOfMean takes the values of a group, numbered from 0, to vary together.
func varianceOfMean(values []float64, groups []int) float64 {
	mean, shares := stat.Mean(values, nil), make([]float64, slices.Max(groups)+1)
	for i, value := range values {
		shares[groups[i]] += (value - mean) / float64(len(values))
	}
	return floats.Dot(shares, shares)
}
