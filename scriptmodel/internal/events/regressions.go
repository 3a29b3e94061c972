package events

import "github.com/scriptmodel/toolkit/scriptmodel/internal/weights"

// The names of the regressions.
const (
	Suits       = "step suits event"
	FitsPlace   = "step suits event in its place"
	Same        = "two events are one"
	Similar     = "two steps are one event"
	Aside       = "aside"
	Foreign     = "foreign"
	Confidence  = "label is right"
	Calibration = "label is right, for its kind of text"
)

type regressions struct {
	suits       *weights.Regression[match]
	fitsPlace   *weights.Regression[context]
	same        *weights.Regression[pair]
	aside       *weights.Regression[labelled]
	foreign     *weights.Regression[labelled]
	confidence  *weights.Regression[labelled]
	calibration *weights.Regression[rating]
}

func bind(set *weights.Set) regressions {
	return regressions{
		suits:       weights.Bind(set, Suits, matchFeatures),
		fitsPlace:   weights.Bind(set, FitsPlace, contextFeatures),
		same:        weights.Bind(set, Same, pairFeatures),
		aside:       weights.Bind(set, Aside, asideFeatures),
		foreign:     weights.Bind(set, Foreign, foreignFeatures),
		confidence:  weights.Bind(set, Confidence, confidenceFeatures),
		calibration: weights.Bind(set, Calibration, calibrationFeatures),
	}
}
