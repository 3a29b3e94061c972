package script

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/mallows"
)

const numEvents, words = 3, 4

// A bothModels joins the two models as a likelihood does.
type bothModels struct {
	order *orderModel
	words *wordModel
}

func newBothModels(d trainingSet, rivals [][]int) *bothModels {
	return &bothModels{newOrderModel(d, rivals), newWordModel(d)}
}

func (m *bothModels) infer(steps []bag) posterior {
	var logs [][]float64
	for _, one := range steps {
		logs = append(logs, m.words.logStep(one))
	}
	return m.order.infer(logs)
}

// randomModel has repeats, foreign steps and steps without words.
func randomModel(rng *rand.Rand) *bothModels {
	d := trainingSet{Order: []int{2, 3, 1}, Words: words, Steps: [][]bag{{{0, 1}, {2}, {3}}}, Labels: [][]int{{1, 2, 3}}}
	for range 5 {
		steps := randomSteps(rng, 1+rng.IntN(4), 0)
		labels := make([]int, len(steps))
		for j := range labels {
			labels[j] = rng.IntN(numEvents + 1)
		}
		d.Steps, d.Labels = append(d.Steps, steps), append(d.Labels, labels)
	}
	m := newBothModels(d, make([][]int, numEvents+1))
	m.order.beam = 128
	return m
}

func randomSteps(rng *rand.Rand, n, lowestWord int) []bag {
	steps := make([]bag, n)
	for j := range steps {
		for range rng.IntN(3) {
			steps[j] = append(steps[j], lowestWord+rng.IntN(words-lowestWord))
		}
	}
	return steps
}

// sequences lists all sequences of n numbers below size.
func sequences(size, n int) [][]int {
	if n == 0 {
		return [][]int{nil}
	}
	return combin.Cartesian(slices.Repeat([]int{size}, n))
}

// emission is the probability of a step under a label, computed plainly.
func (m *bothModels) emission(step bag, label int) float64 {
	p, word := distuv.Poisson{Lambda: m.words.length[label]}.Prob(float64(len(step))), make([]float64, numEvents+1)
	for _, w := range step {
		m.words.word(word, w)
		p *= word[label]
	}
	return p
}

// sequence is the probability of the outcomes from an ESD's start.
func (m *bothModels) sequence(outcomes ...int) float64 {
	return m.order.probability(make([]float64, numEvents+2), m.order.start(), outcomes)
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !scalar.EqualWithinAbsOrRel(got, want, 1e-12, 1e-7) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestInferAgreesWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		m, steps := randomModel(rng), randomSteps(rng, 1+rng.IntN(5), text.Unknown)
		next := make([]float64, numEvents+1)
		for _, labels := range sequences(numEvents+1, len(steps)) {
			emitted := 1.0
			for j, label := range labels {
				emitted *= m.emission(steps[j], label)
			}
			joint := emitted * m.sequence(append(labels, m.order.end())...)
			next[0] += joint
			for e := 1; e <= numEvents; e++ {
				next[e] += emitted * m.sequence(append(labels, e)...)
			}
		}
		post := m.infer(steps)
		near(t, "the log likelihood", post.LogLikelihood, math.Log(next[0]))
		for e, p := range post.Next {
			near(t, "a next event's probability", p, next[e]/floats.Sum(next))
		}
	}
}

func TestEveryDrawIsNormalized(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		m := randomModel(rng)
		sums, p := make([]float64, numEvents+1), make([]float64, numEvents+1)
		for w := text.Unknown; w < words; w++ {
			m.words.word(p, w)
			floats.Add(sums, p)
		}
		for _, sum := range sums {
			near(t, "the probability of any word", sum, 1)
		}
		for _, labels := range sequences(numEvents+1, 3) {
			sum := 0.0
			for outcome := range numEvents + 2 {
				sum += m.sequence(append(labels, outcome)...)
			}
			near(t, "the probability of any outcome", sum, m.sequence(labels...))
		}
	}
}

// An ESD ends or has one more step, and these must share the probability of the
// steps so far, however few histories are kept.
func TestANarrowBeamLosesNoProbability(t *testing.T) {
	m := newBothModels(trainingSet{Order: []int{1, 2, 3}, Words: 1, Steps: [][]bag{{{0}, {}, {}}, {{0}, {}}}, Labels: [][]int{{1, 2, 3}, {1, 3}}}, [][]int{2: {3}, 3: {2}})
	begins := func(steps []bag) float64 {
		post := m.infer(steps)
		// Next is given that no foreign step comes.
		return math.Exp(post.LogLikelihood) / (post.Next[0] * (1 - foreignShare))
	}
	for _, m.order.beam = range []int{1, 2, 5} {
		for _, prefix := range [][]bag{nil, {{0}}, {{text.Unknown}, {0, 0}, {}}} {
			sum := math.Exp(m.infer(prefix).LogLikelihood)
			for length := range 10 {
				for _, step := range sequences(2, length) {
					last := make(bag, length)
					for i, w := range step {
						last[i] = w + text.Unknown
					}
					sum += begins(append(slices.Clone(prefix), last))
				}
			}
			near(t, "the share of all ways to go on", sum/begins(prefix), 1)
		}
	}
}

// With all events present and inversions rare, the bound on inversion counts
// hardly matters, and the order model is the Mallows model.
func TestTheScriptIsTheMallowsModelToldForwards(t *testing.T) {
	rho := []float64{7, 8, 9}
	m := &orderModel{order: []int{1, 2, 3, 4}, realization: []float64{0, 1, 1, 1, 1}, yielding: []float64{0, math.Exp(-7), math.Exp(-8), math.Exp(-9), 1e-30}}
	m.factors, m.rivals = numeric.Square[float64](m.end()+1), make([][]int, m.end())
	p := make([]float64, m.end()+1)
	for _, order := range combin.Permutations(4, 4) {
		h, logProb := m.start(), 0.0
		for _, i := range order {
			m.mallows(p, h)
			logProb, h = logProb+math.Log(p[i+1]), m.after(h, i+1)
		}
		if want := (mallows.Model{Rho: rho}).LogProb(order); !(math.Abs(logProb-want) < 1e-6) {
			t.Errorf("order %v has the log probability %v, want %v", order, logProb, want)
		}
	}
}

func TestGapsAgreeWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	m := randomModel(rng)
	for _, labels := range sequences(numEvents+1, 3) {
		whole, gaps := append(slices.Clone(labels), m.order.end()), m.order.gaps(labels, []int{1, 2, 3})
		for e := 1; e <= numEvents; e++ {
			i := e - 1
			odds := make([]float64, len(whole))
			for place := range whole {
				if place == 0 || labels[place-1] != None { // either side of it is one place
					odds[place] = m.sequence(slices.Insert(slices.Clone(whole), place, e)...) / m.sequence(whole...)
				}
			}
			near(t, "a gap's weight", gaps[i].Probability, floats.Sum(odds))
			near(t, "its place's weight", odds[gaps[i].After], floats.Max(odds))
		}
	}
}
