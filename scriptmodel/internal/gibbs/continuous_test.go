package gibbs

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
)

// checkMean tests the mean of independent values.
func checkMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	got, variance := stat.MeanVariance(values, nil)
	standardError := math.Sqrt(variance / float64(len(values)))
	if !(math.Abs(got-want) <= tolerance*standardError) {
		t.Errorf("%s has mean %.4f ± %.4f, want %.4f", what, got, standardError, want)
	}
}

// chainMeans applies a move to independent copies of a state, and returns each
// copy's mean of each statistic, by statistic.
func chainMeans(t *testing.T, p problem, s State, move Move, draws int, statistics func(State) []float64) [][]float64 {
	const chains, burnIn = 50, 20
	rng, means := newRand(), make([][]float64, len(statistics(s)))
	for range chains {
		c, sums := p.restore(t, reseeded(s, rng)), make([]float64, len(means))
		for i := range burnIn + draws {
			c.Apply(move, 0)
			if i >= burnIn {
				floats.Add(sums, statistics(c.State()))
			}
		}
		for i, sum := range sums {
			means[i] = append(means[i], sum/float64(draws))
		}
	}
	return means
}

func TestRhoMatchesQuadrature(t *testing.T) {
	p := problem{data: spell("a", "a", "a"), model: extendedModel(4)}
	s := NewMallows(p.data, p.model, 1, 0).State()
	// Type 0 is often late, and type 2 never, so that its posterior has a long tail.
	s.Orders = []uint8{1, 2, 0, 3, 2, 3, 1, 0, 0, 1, 2, 3}
	means := chainMeans(t, p, s, Dispersion, effort(400), func(s State) (powers []float64) {
		for _, rho := range s.Rho {
			powers = append(powers, rho, rho*rho)
		}
		return powers
	})
	posteriors := p.restore(t, s).RhoPosteriors()
	for e, inversions := range p.inversionSums(s) {
		moment := func(power float64) float64 {
			return integrateRho(func(rho float64) float64 { return math.Pow(rho, power) * math.Exp(p.logOrder(e, inversions, rho)) })
		}
		checkMean(t, fmt.Sprintf("rho %d", e), means[2*e], moment(1)/moment(0))
		checkMean(t, fmt.Sprintf("the square of rho %d", e), means[2*e+1], moment(2)/moment(0))
		if got, want := posteriors[e].LogProb(0.4), p.logOrder(e, inversions, 0.4); !near(got, want) {
			t.Errorf("RhoPosteriors gives rho %d a log density of %v, want %v", e, got, want)
		}
	}
	checkMean(t, "the last rho", means[6], 0)
}

// moments lists a vector's components and their products.
func moments(eta []float64) []float64 {
	all := slices.Clone(eta)
	for a := range eta {
		for b := range a + 1 {
			all = append(all, eta[a]*eta[b])
		}
	}
	return all
}

// integrateMoments returns the posterior moments of a vector of three components.
func integrateMoments(features [][]int32, prior WordPrior, counts []int) []float64 {
	const points, reach = 28, 9
	nodes, weights := make([]float64, points), make([]float64, points)
	quad.Legendre{}.FixedLocations(nodes, weights, -reach, reach)
	sums, total := make([]float64, 9), 0.0
	for cell := range points * points * points {
		i, j, k := cell%points, cell/points%points, cell/(points*points)
		eta := []float64{nodes[i], nodes[j], nodes[k]}
		weight := weights[i] * weights[j] * weights[k] * math.Exp(logGaussian(features, eta)+logPolya(pseudoCounts(prior, eta, 0, 3), counts))
		floats.AddScaled(sums, weight, moments(eta))
		total += weight
	}
	floats.Scale(1/total, sums)
	return sums
}

func TestWordPriorsMatchQuadrature(t *testing.T) {
	plain := problem{data: spell("aaaX", "aacZ", "aaaZ", "aZ"), model: thesisModel(1, 1)}
	p := plain.withGaussians(t, false)
	want := slices.Concat(
		integrateMoments(p.wordFeatures, p.model.Words, []int{9, 0, 1}),
		integrateMoments(p.headFeatures, p.model.Heads, []int{1, 0, 3}))
	for name, p := range map[string]problem{"elliptical": p, "component-wise": plain.withGaussians(t, true)} {
		means := chainMeans(t, p, NewMallows(p.data, p.model, 1, 0).State(), WordPriors, effort(400), func(s State) []float64 {
			return slices.Concat(moments(s.Eta), moments(s.Xi))
		})
		for i := range want {
			checkMean(t, fmt.Sprintf("%s: moment %d of %s", name, i%9, []string{"eta", "xi"}[i/9]), means[i], want[i])
		}
	}
}

// This is Geweke's (2004) test with independent replicates. The state that made
// a corpus is an exact draw from its posterior, and so is the state after any
// number of right sweeps. No statistic of state and corpus may drift.
func TestSweepsKeepTheJointOfStateAndCorpus(t *testing.T) {
	sizes := &Data{NumWords: 4, NumHeads: 3, NumSeeds: 2}
	thesis, extended := thesisModel(5, 3), extendedModel(5)
	extended.Repetition = Beta{4, 4} // a weaker prior gives runs of any length
	for _, p := range []problem{
		problem{name: "thesis", data: sizes, model: thesis}.withGaussians(t, false),
		problem{name: "thesis moves", data: sizes, model: thesis.thesisMoves()}.withGaussians(t, false),
		problem{name: "extended", data: sizes, model: extended}.withGaussians(t, false),
	} {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			rng, drifts := newRand(), map[string][]float64{}
			for range effort(1200) {
				drawn, truth := simulate(p, rng, 4, 2)
				after := drawn.summary(sweep(drawn.restore(t, truth), 2*ellipticalPeriod).State())
				for name, before := range drawn.summary(truth) {
					drifts[name] = append(drifts[name], after[name]-before)
				}
			}
			for name, drift := range drifts {
				checkMean(t, "the drift of "+name, drift, 0)
			}
		})
	}
}

func (p problem) summary(s State) map[string]float64 {
	statistics := map[string]float64{
		"the labels' log probability": p.logLabels(s),
		"eta's log density":           logGaussian(p.wordFeatures, s.Eta),
		"xi's log density":            logGaussian(p.headFeatures, s.Xi),
		"the first step's type":       float64(s.Events[0]),
		"the number of runs":          float64(len(slices.Compact(slices.Clone(s.Events)))),
	}
	for e, inversions := range p.inversionSums(s) {
		statistics[fmt.Sprint("log rho ", e)] = math.Log(s.Rho[e])
		statistics[fmt.Sprint("the inversions of type ", e)] = float64(inversions)
		statistics["rho times inversions"] += s.Rho[e] * float64(inversions)
	}
	for i, step := range p.data.Steps {
		statistics["eta at the steps' words"] += s.Eta[int(s.Events[i])*p.data.NumWords+step.Words[0]]
	}
	return statistics
}

// Invariance alone would hold for a sweep that forgot the word priors.
func TestSweepsUpdateEveryWordPrior(t *testing.T) {
	for componentWise, sweeps := range map[bool]int{false: ellipticalPeriod, true: fullUpdatePeriod} {
		p := problem{data: spell("aX cZ", "bY"), model: thesisModel(9, 9)}.withGaussians(t, componentWise)
		p.model.Relabel = false // it could move a type past its turn
		s := sweep(NewMallows(p.data, p.model, 1, 0), sweeps).State()
		if slices.Contains(s.Eta, 0) || slices.Contains(s.Xi, 0) {
			t.Errorf("component-wise %t: after %d sweeps a component is still at its start", componentWise, sweeps)
		}
	}
}

func TestChangeOfLabelUpdatesTheSimSetOnly(t *testing.T) {
	// Words a and b share their features, as do c and d, and e has none.
	p := problem{data: spell("a", "e"), model: thesisModel(3, 0)}.withGaussians(t, true)
	c, changes := NewMallows(p.data, p.model, 1, 0), 0
	for range 50 {
		before := c.State()
		c.Apply(ThesisEvents, 0)
		after := c.State()
		from, to := int(before.Events[0]), int(after.Events[0])
		if from != to {
			changes++
		}
		for cell := range after.Eta {
			e, word := cell/p.data.NumWords, cell%p.data.NumWords
			if got, want := after.Eta[cell] != before.Eta[cell], from != to && (e == from || e == to) && word < 2; got != want {
				t.Fatalf("from type %d to %d: word %d of type %d changed is %t, want %t", from, to, word, e, got, want)
			}
		}
	}
	if changes == 0 {
		t.Error("the label never changed")
	}
}
