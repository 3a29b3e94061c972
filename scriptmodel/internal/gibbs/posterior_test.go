package gibbs

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
)

// tinyProblems have some thousands of states each.
func tinyProblems() []problem {
	long := strings.Repeat("a ", window/2) + "ab a " + strings.Repeat("b ", window/2-1) + "a"
	return []problem{
		{name: "participants", data: spell("aXY bX", "b aY"), model: thesisModel(3, 3)},
		{name: "fixed participants", data: spell("aX bXY", "bY aaX c"), model: thesisModel(4, 2).fixed()},
		{name: "unordered", data: spell("aX b", "bY aX"), model: thesisModel(3, 2).unordered()},
		{name: "runs", data: spell("a aab b -", "b ba a"), model: extendedModel(3)},
		{name: "runs of four types", data: spell("a ab b b"), model: extendedModel(4)},
		{name: "windows", data: spell(long, "b"), model: extendedModel(3)},
		{name: "seeds", data: spell("a1 b2", "a b1", "b2"), model: thesisModel(3, 0)},
		{name: "seeds in runs", data: spell("a1 a1 b b2", "b2 a2 a"), model: extendedModel(3)},
	}
}

func TestSamplesEnumeratedPosterior(t *testing.T) {
	for _, p := range tinyProblems() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			rho := make([]float64, p.model.EventTypes)
			if !p.model.Unordered {
				copy(rho[:len(rho)-1], []float64{1.1, 0.3, 0.7})
			}
			states := enumerate(p, State{Rho: rho})

			givenRho := states.posterior(p, func(e, inversions int) float64 { return p.logOrder(e, inversions, rho[e]) })
			for _, move := range p.labelMoves() {
				t.Run(moveNames[move], func(t *testing.T) { checkInvariance(t, p, givenRho, move) })
			}

			if testing.Short() {
				return
			}
			overRho := states.posterior(p, func(e, inversions int) float64 {
				return math.Log(integrateRho(func(rho float64) float64 { return math.Exp(p.logOrder(e, inversions, rho)) }))
			})
			t.Run("sweep", func(t *testing.T) { checkConvergence(t, p.data, p.model, overRho) })
			if p.model.Repetition.Yes == 0 {
				t.Run("thesis sweep", func(t *testing.T) { checkConvergence(t, p.data, p.model.thesisMoves(), overRho) })
			}
		})
	}
}

func integrateRho(f func(rho float64) float64) float64 { return quad.Fixed(f, 0, MaxRho, 200, nil, 0) }

// checkInvariance starts from exact draws, since no single move reaches every
// state. A move that keeps the posterior leaves exact draws.
func checkInvariance(t *testing.T, p problem, post posterior, move Move) {
	const visitsPerStart = 6
	rng, batches, moved := newRand(), make([][]int, 100), 0
	starts := effort(4000)
	if move == Participants || move == Realize && len(p.data.Steps) > window {
		starts *= 5 // a fault here, such as one at a window's edge, shifts the posterior little
	}
	for start := range starts {
		state := post.draw(rng)
		c := p.restore(t, reseeded(post.states[state], rng))
		for range visitsPerStart {
			for d := range p.data.NumESDs() {
				c.Apply(move, d)
			}
			next := post.find(t, c.State())
			if next != state {
				state, moved = next, moved+1
			}
			batches[start%len(batches)] = append(batches[start%len(batches)], state)
		}
	}
	if moved < starts {
		t.Errorf("the state changed in only %d of %d moves", moved, starts*visitsPerStart)
	}
	post.compare(t, batches)
}

// checkConvergence starts chains as a fit does, so they must also reach every state.
func checkConvergence(t *testing.T, data *Data, model Model, post posterior) {
	burnIn, thinning := 40, 1
	if model.ThesisMoves {
		burnIn, thinning = 500, 3 // they mix slowly, even here
	}
	batches := make([][]int, 64)
	for stream := range batches {
		c := sweep(NewMallows(data, model, 1, uint64(stream)), burnIn)
		for range 400 {
			batches[stream] = append(batches[stream], post.find(t, sweep(c, thinning).State()))
		}
	}
	post.compare(t, batches)
}
