package gibbs

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// An urn draws from a distribution that has a Dirichlet prior of these pseudo-counts.
type urn []float64

func (u urn) draw(rng *rand.Rand) int {
	i := pick(rng, u)
	u[i]++
	return i
}

func pick(rng *rand.Rand, weights []float64) int {
	rest := rng.Float64() * floats.Sum(weights)
	for i, w := range weights {
		if rest -= w; rest < 0 {
			return i
		}
	}
	return len(weights) - 1
}

func urns(n int, fill func(i int) urn) []urn {
	all := make([]urn, n)
	for i := range all {
		all[i] = fill(i)
	}
	return all
}

// A simulator tells the generative story of docs/model.md. Its problem's data
// gives the sizes of the vocabularies.
type simulator struct {
	problem
	rng          *rand.Rand
	esds         int
	wordsPerStep int

	state                                         State
	realize, repeat, takePart, words, heads, name []urn
}

// simulate draws a corpus with its hidden state. It draws both again if an ESD
// is empty: that depends on the corpus alone, and so leaves the posterior as it is.
func simulate(p problem, rng *rand.Rand, esds, wordsPerStep int) (problem, State) {
	for {
		sim := simulator{problem: p, rng: rng, esds: esds, wordsPerStep: wordsPerStep}
		sim.data = &Data{Starts: []int{0}, NumWords: p.data.NumWords, NumHeads: p.data.NumHeads, NumSeeds: p.data.NumSeeds}
		sim.drawShared()
		for range esds {
			sim.drawESD()
		}
		if len(slices.Compact(slices.Clone(sim.data.Starts))) > esds {
			return sim.problem, reseeded(sim.state, rng)
		}
	}
}

func (sim *simulator) drawShared() {
	m, s := sim.model, &sim.state
	s.Rho = make([]float64, m.EventTypes)
	for e := range m.EventTypes - 1 {
		s.Rho[e] = sim.drawRho(e)
	}
	s.Eta, s.Xi = sim.drawVectors(sim.wordFeatures, m.EventTypes), sim.drawVectors(sim.headFeatures, m.ParticipantTypes)
	coin := func(prior Beta) func(int) urn { return func(int) urn { return urn{prior.No, prior.Yes} } }
	sim.realize, sim.repeat = urns(m.EventTypes, coin(m.Realization)), urns(m.EventTypes, coin(m.Repetition))
	sim.takePart = urns(m.EventTypes*m.ParticipantTypes, coin(m.Participation))
	sim.words = urns(m.EventTypes, func(e int) urn { return pseudoCounts(m.Words, s.Eta, e, sim.data.NumWords) })
	sim.heads = urns(m.ParticipantTypes, func(t int) urn { return pseudoCounts(m.Heads, s.Xi, t, sim.data.NumHeads) })
	sim.name = urns(m.EventTypes, func(int) urn { return slices.Repeat(urn{namePrior}, sim.data.NumSeeds) })
}

// drawRho rejects uniform draws against the prior, whose mode is Rho0.
func (sim *simulator) drawRho(e int) float64 {
	top := sim.model.logRhoPrior(e, sim.model.Rho0)
	for {
		if rho := MaxRho * sim.rng.Float64(); sim.rng.Float64() < math.Exp(sim.model.logRhoPrior(e, rho)-top) {
			return rho
		}
	}
}

func (sim *simulator) drawVectors(features [][]int32, types int) (vectors []float64) {
	if len(features) == 0 {
		return nil
	}
	var lower mat.TriDense
	factorCovariance(features).LTo(&lower)
	for range types {
		eta := mat.NewVecDense(len(features), nil)
		for word := range features {
			eta.SetVec(word, sim.rng.NormFloat64())
		}
		eta.MulVec(&lower, eta)
		vectors = append(vectors, eta.RawVector().Data...)
	}
	return vectors
}

func (sim *simulator) drawESD() {
	var order []uint8
	for e := sim.model.EventTypes - 1; e >= 0; e-- {
		weights := make([]float64, len(order)+1)
		for v := range weights {
			weights[v] = math.Exp(-sim.state.Rho[e] * float64(v))
		}
		order = slices.Insert(order, pick(sim.rng, weights), uint8(e))
	}
	for _, e := range order {
		for more := sim.realize[e].draw(sim.rng) == 1; more; {
			sim.drawStep(e)
			more = sim.model.Repetition.Yes > 0 && sim.repeat[e].draw(sim.rng) == 1
		}
	}
	sim.state.Orders = append(sim.state.Orders, order...)
	sim.data.Starts = append(sim.data.Starts, len(sim.data.Steps))
}

func (sim *simulator) drawStep(e uint8) {
	step := Step{Seed: NoSeed}
	for range sim.wordsPerStep {
		step.Words = append(step.Words, sim.words[e].draw(sim.rng))
	}
	if sim.data.NumSeeds > 0 && sim.rng.IntN(3) == 0 {
		step.Seed = sim.name[e].draw(sim.rng)
	}
	for _, t := range sim.rng.Perm(sim.model.ParticipantTypes) {
		if sim.takePart[int(e)*sim.model.ParticipantTypes+t].draw(sim.rng) == 1 {
			step.Heads = append(step.Heads, sim.heads[t].draw(sim.rng))
			sim.state.Participants = append(sim.state.Participants, t)
		}
	}
	sim.data.Steps, sim.state.Events = append(sim.data.Steps, step), append(sim.state.Events, e)
}
