package cluster

import (
	"math/bits"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Evidence tells whether write-ups have a script at all. Its JSON is part of the model format.
type Evidence struct {
	// Variants counts the ESDs that are no copy of another.
	Variants int `json:"variants"`
	// Log marks a corpus whose events are its texts.
	Log bool `json:"log,omitempty"`
	// OnlyNonAnswers marks a corpus of non-answers alone, and OneEvent one of a single event.
	OnlyNonAnswers bool `json:"mute,omitempty"`
	OneEvent       bool `json:"lone,omitempty"`
	// Words is the share of steps whose event the other half of the ESDs would
	// tell from their words, and Order the share of pairs of events that are in
	// the order which the other half prefers.
	Words float64 `json:"words"`
	Order float64 `json:"order"`
	// Only older files have these. Their ESDs fell most clearly into two groups, the smaller
	// of Minority, with a similarity of Overlap and with SharedEvents in common.
	Minority     int     `json:"minority"`
	Overlap      float64 `json:"overlap,omitempty"`
	SharedEvents int     `json:"trunk,omitempty"`
}

// Test tries the events of a text's steps against the write-ups that they came from.
func Test(t *text.Text, labels []int) Evidence {
	f := t.Sample().Features()
	e := Evidence{
		Variants: t.Variants(), Log: t.Log, OneEvent: slices.Max(labels) == 1,
		OnlyNonAnswers: !slices.ContainsFunc(f.Steps, func(step text.StepFeatures) bool { return !step.NonAnswer }),
	}
	e.Words, e.Order = crossValidate(f, text.OfSample(t, labels))
	return e
}

// crossValidate predicts each half of the ESDs from the other.
func crossValidate(f *text.Features, labels []int) (words, order float64) {
	halves, leftOut := [2][]int{slices.Clone(labels), slices.Clone(labels)}, [2][]int{}
	for at := range f.Text().All() {
		// The parity of its bits keeps an ESD's half from following a pattern in the corpus.
		if other := 1 - bits.OnesCount(uint(at.ESD))%2; labels[at.Index] != none {
			halves[other][at.Index], leftOut[other] = none, append(leftOut[other], at.Index)
		}
	}
	count := slices.Max(labels)
	models := [2]*events.Model{events.New(f, events.Labels{Events: halves[0], Count: count}), events.New(f, events.Labels{Events: halves[1], Count: count})}
	var right, inOrder, pairs float64
	for h, m := range models {
		for k, e := range m.Closest(leftOut[h]) {
			right += numeric.Indicator(e == labels[leftOut[h][k]])
		}
		for a := 1; a <= count; a++ {
			for b := 1; b <= count; b++ {
				if lead, n := m.Order.Before[a][b]-m.Order.Before[b][a], models[1-h].Order.Before[a][b]; lead != 0 {
					pairs, inOrder = pairs+n, inOrder+n*numeric.Indicator(lead > 0)
				}
			}
		}
	}
	return right / float64(max(len(leftOut[0])+len(leftOut[1]), 1)), (inOrder + 1) / (pairs + 2)
}
