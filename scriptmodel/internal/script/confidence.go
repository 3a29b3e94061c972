package script

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A labelling's own probability takes the script for right, and is far too sure.
// These weights correct it, and bring in how sure the fit is of the event's steps.
// They are a logistic regression's, of whether an unseen step has the commonest
// gold label of its event, on lists, dialogues and prose.
const (
	confidenceBase, chanceWeight, eventWeight = -1.53, 0.43, 0.69
	// surest bounds both probabilities, whose last digits tell nothing.
	surest = 0.99
	// givenConfidence stands in where a script's labels came without any.
	givenConfidence = 0.9
)

// calibrated is the chance that a step is in the right event, from the
// probability of its label and the mean confidence of the event's own steps.
func calibrated(chance, event float64) float64 {
	if math.IsNaN(event) {
		event = givenConfidence
	}
	odds := func(p float64) float64 { return numeric.Logit(min(max(p, 1-surest), surest)) }
	return numeric.Logistic(confidenceBase + chanceWeight*odds(chance) + eventWeight*odds(event))
}
