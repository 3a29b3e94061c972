package gibbs

import (
	"cmp"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// clearScript has priors under which types differ clearly in their words, and
// keep their order in most ESDs.
func clearScript(m Model) problem {
	m.Realization, m.Participation = Beta{15, 5}, Beta{0.1, 0.3}
	m.Words.Symmetric, m.Heads.Symmetric = 0.01, 0.01
	m.Rho0, m.Nu0 = 1.5, 50
	if m.Repetition.Yes > 0 {
		m.Repetition = Beta{4, 16}
	}
	return problem{data: &Data{NumWords: 100, NumHeads: 100}, model: m}
}

func TestRecoversSimulatedScript(t *testing.T) {
	if testing.Short() {
		t.Skip("runs many sweeps")
	}
	const types, least = 8, 0.85
	for name, model := range map[string]Model{"thesis": thesisModel(types, 4), "extended": extendedModel(types)} {
		p, truth := simulate(clearScript(model), newRand(), 50, 3)
		// As in a real fit, the chains have types to spare and a weak prior on the order.
		p.model.EventTypes, p.model.Rho0, p.model.Nu0 = types+4, 1, 3
		p.model.Realization = Beta{0.7, 0.1}
		var chains []*Mallows
		for stream := range uint64(4) {
			chains = append(chains, sweep(NewMallows(p.data, p.model, 1, stream), 200))
		}
		found := slices.MaxFunc(chains, func(a, b *Mallows) int { return cmp.Compare(a.LogJoint(), b.LogJoint()) }).State()

		start := metrics.BCubedLabels(truth.Events, NewMallows(p.data, p.model, 1, 0).Events()).F1
		scores := map[string]float64{
			"events": metrics.BCubedLabels(truth.Events, found.Events).F1,
			"order":  canonicalAgreement(truth.Events, found.Events),
		}
		if len(truth.Participants) > 0 {
			scores["participants"] = metrics.BCubedLabels(truth.Participants, found.Participants).F1
		}
		t.Logf("%s: events at the start %.2f, then %v", name, start, scores)
		if start > 0.5 {
			t.Errorf("%s: the start already scores %.2f", name, start)
		}
		for what, score := range scores {
			if !(score >= least) {
				t.Errorf("%s: %s score %.2f, want at least %v", name, what, score, least)
			}
		}
	}
}

// canonicalAgreement is the share of the pairs of steps of different true types
// that the found types put in the same canonical order.
func canonicalAgreement(truth, found []uint8) float64 {
	agreeing, pairs := 0.0, 0.0
	for i := range truth {
		for j := range truth {
			if truth[i] < truth[j] {
				pairs++
				if found[i] < found[j] {
					agreeing++
				}
			}
		}
	}
	return agreeing / pairs
}
