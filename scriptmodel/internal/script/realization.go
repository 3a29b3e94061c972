package script

import (
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// doubtFactor allows for the steps of an event being wrong together, as they are
// when two events are merged or one is split.
const doubtFactor = 1.4

// estimateRealizations gives each event that lacks one an interval which carries
// the doubt about the labels as well as that about the sample of ESDs.
//
// Its low end counts an ESD only as far as its steps of the event are sure. Its
// high end adds the ESDs in which a doubtful step of another event may be of this one.
func (s *Script) estimateRealizations() {
	if s.Confidence == nil || s.CoAssignment == nil || s.Priors.Present > 0 {
		return
	}
	n := len(s.Events)
	labelled, sure, possible := make([]float64, n), make([]float64, n), make([]float64, n)
	rivals, confidence := s.confusions(), text.ByESD(s.Text, s.Confidence)
	has, wrong, missing := make([]bool, n), make([]float64, n), make([]float64, n)
	for d, sequence := range s.Sequences() {
		for e := range n {
			has[e], wrong[e], missing[e] = false, 1, 1
		}
		for j, own := range sequence {
			if own == None {
				continue
			}
			doubt := min(doubtFactor*(1-confidence[d][j]), 1)
			has[own-1], wrong[own-1] = true, wrong[own-1]*doubt
			for e, share := range rivals[own-1] {
				missing[e] *= 1 - doubt*share
			}
		}
		for e := range n {
			if sure[e] += 1 - wrong[e]; has[e] {
				labelled[e]++
			} else {
				possible[e] += 1 - missing[e]
			}
		}
	}
	share := func(esds float64) Interval {
		return Proportion(esds+jeffreys, float64(len(confidence))-esds+jeffreys)
	}
	for e := range s.Events {
		if event := &s.Events[e]; event.Realization == (Interval{}) {
			event.Realization = Interval{share(labelled[e]).Value, share(sure[e]).Low, share(labelled[e] + possible[e]).High}
			// Where every ESD may have the event, it may be certain.
			if math.Round(labelled[e]+possible[e]) == float64(len(confidence)) {
				event.Realization.High = 1
			}
		}
	}
}

// confusions returns, for each event, how its wrongly labelled steps are shared among the others.
func (s *Script) confusions() [][]float64 {
	sizes := make([]float64, len(s.Events)+1)
	for _, e := range s.Assigned {
		sizes[e]++
	}
	rivals := numeric.Square[float64](len(s.Events))
	for a, row := range rivals {
		total := 0.0
		for b := range row {
			if a != b {
				row[b] = s.CoAssignment[a][b] * sizes[b+1]
				total += row[b]
			}
		}
		for b := range row {
			row[b] /= max(total, 1e-9)
		}
	}
	return rivals
}
