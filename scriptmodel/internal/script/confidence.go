package script

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A labelling's own probability takes the script for right, and is far too sure.
// These weights correct it. They are a logistic regression's, of whether an unseen
// step has the commonest gold label of its event, on the eight kinds of docs/results.md.
const (
	// These are on log odds: the label's, the label's by the words alone, and the fit's of the event's steps.
	chanceWeight, wordsWeight, eventWeight = 0.24, 0.19, 0.35
	// An event that ESDs repeat may be two, and one of few steps is seldom mixed.
	repeatWeight, smallEventWeight = -0.88, 2.49
	// A script of few ESDs lacks events that new ones have. The regression saw none of under fewestESDs.
	smallCorpusWeight, fewestESDs = -9.43, 5
	// surest bounds the probabilities, whose last digits tell nothing.
	surest = 0.99
	// givenConfidence stands in where a script's labels came without any.
	givenConfidence = 0.9
)

// calibrated is the chance that a step is rightly given an event of a script of so
// many ESDs, from that label's probability in its ESD and by its words alone.
func calibrated(chance, byWords float64, event Event, esds int) float64 {
	if math.IsNaN(event.Confidence) {
		event.Confidence = givenConfidence
	}
	odds := func(p float64) float64 { return numeric.Logit(min(max(p, 1-surest), surest)) }
	steps := float64(event.Steps)
	logOdds := chanceWeight*odds(chance) + wordsWeight*odds(byWords) + eventWeight*odds(event.Confidence) +
		repeatWeight*math.Log(steps/float64(event.ESDs)) + smallEventWeight/steps + smallCorpusWeight/float64(max(esds, fewestESDs))
	// However sound the event, a guess stays a guess.
	return min(numeric.Logistic(logOdds), chance)
}
