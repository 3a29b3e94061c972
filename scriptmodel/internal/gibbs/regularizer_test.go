package gibbs

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestRegularizerSharpensConditionalOnSchedule(t *testing.T) {
	p := problem{data: spell("aX", "aX aX", "aX aY"), model: thesisModel(2, 3)}
	p.model.Regularization = 0.5
	s := NewMallows(p.data, p.model, 1, 0).State()
	s.Participants = []int{0, 0, 1, 1, 2}
	otherUses := []float64{1, 2, 0} // of the first mention's head, by type
	for sweeps, epsilon := range map[int]float64{0: 0, 599: 0, 600: 0.5, 799: 1} {
		s.Sweeps = sweeps
		want := make([]float64, len(otherUses))
		for k, uses := range otherUses {
			s.Participants[0] = k
			want[k] = math.Exp(p.logLabels(s)) * math.Pow(uses+0.1, epsilon)
		}
		floats.Scale(1/floats.Sum(want), want)
		means := chainMeans(t, p, s, Participants, effort(800), func(s State) []float64 {
			chosen := make([]float64, len(want))
			chosen[s.Participants[0]] = 1
			return chosen
		})
		for k := range want {
			checkMean(t, fmt.Sprintf("after %d sweeps, the share of type %d", sweeps, k), means[k], want[k])
		}
	}
}

func TestRegularizerKeepsAHeadInOneType(t *testing.T) {
	p := problem{data: spell(slices.Repeat([]string{"aX bY cX"}, 4)...), model: thesisModel(4, 5)}
	p.model.Heads.Symmetric = 5
	typesOfHeads := func(regularization float64) float64 {
		p.model.Regularization = regularization
		s := NewMallows(p.data, p.model, 1, 0).State()
		s.Sweeps = 6000
		const sweeps = 200
		c, pairs := p.restore(t, s), 0
		for range sweeps {
			c.Sweep()
			seen := map[[2]int]bool{}
			for i, step := range p.data.Steps {
				seen[[2]int{step.Heads[0], c.Participants(i)[0]}] = true
			}
			pairs += len(seen)
		}
		return float64(pairs) / (2 * sweeps)
	}
	if without, with := typesOfHeads(0), typesOfHeads(0.1); without < 1.5 || with > 1.05 {
		t.Errorf("a head has %.2f types without the regularizer and %.2f with it, want over 1.5 and about 1", without, with)
	}
}
