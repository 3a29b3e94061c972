package script

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

const (
	// Learning the factors stops early, so that a factor stays near 1 unless many ESDs bear it out.
	factorEpochs, factorRate = 4.0, 0.1
	// maxTurnCells bounds turns x events, and so the time to learn from a large corpus.
	maxTurnCells = 500_000
)

// A turn is one outcome in an ESD, with what came before it.
type turn struct {
	history
	outcome int
}

// estimateSuccessions learns what directly follows what, how far to trust that
// against the script's order, and which events go together. Each turn is judged
// by the counts without it, as a new ESD would be.
func (m *orderModel) estimateSuccessions(esds [][]int) {
	size := m.end() + 1
	m.follows, m.factors = numeric.Square[float64](size), slices.Repeat([][]float64{slices.Repeat([]float64{1}, size)}, size)
	var turns []turn
	for _, labels := range esds {
		h := m.start()
		for _, e := range m.outcomes(labels) {
			m.follows[h.last][e]++
			if len(turns)*size < maxTurnCells {
				turns = append(turns, turn{h, e})
			}
			h = m.after(h, e)
		}
	}
	m.estimateAgain(turns)
	m.estimateOrderWeight(turns)
	m.estimateFactors(turns)
}

// outcomes returns an ESD's events, and then its end.
func (m *orderModel) outcomes(labels []int) []int {
	return append(slices.DeleteFunc(slices.Clone(labels), func(e int) bool { return e == None }), m.end())
}

// estimateAgain compares how often each event comes back with how often it would
// if only the last event mattered.
func (m *orderModel) estimateAgain(turns []turn) {
	// The prior is of a plain list, and worth one expected return.
	const priorReturns = 0.2
	m.again = slices.Repeat([]float64{priorReturns}, m.end()+1)
	expected := slices.Repeat([]float64{1}, m.end()+1)
	for _, t := range turns {
		total := floats.Sum(m.follows[t.last])
		for e, seen := range t.seen {
			if seen && e != t.last {
				expected[e] += m.follows[t.last][e] / total
			}
		}
		if t.seen[t.outcome] && t.outcome != t.last {
			m.again[t.outcome]++
		}
	}
	floats.Div(m.again, expected)
}

// blend sets p to the weight of each outcome, by the script's order and by the
// counts of what follows the last event.
func (m *orderModel) blend(p []float64, h history, follows []float64) {
	m.scripted(p, h)
	floats.Scale(m.orderWeight, p)
	m.addFollowing(p, h, follows)
}

func (m *orderModel) addFollowing(p []float64, h history, follows []float64) {
	for e, n := range follows {
		if h.seen[e] && e != h.last {
			n *= m.again[e]
		}
		p[e] += n
	}
}

// heldOut sets p to the blend's probabilities for a turn that it has not counted.
func (m *orderModel) heldOut(p []float64, t turn) []float64 {
	follows := slices.Clone(m.follows[t.last])
	follows[t.outcome]--
	m.blend(p, t.history, follows)
	return normalized(p)
}

// estimateOrderWeight tries a few values. A plain list earns a high one, and a script
// that branches or loops a low one.
func (m *orderModel) estimateOrderWeight(turns []turn) {
	candidates, p := []float64{256, 64, 16, 4, 1}, make([]float64, m.end()+1)
	fits := make([]float64, len(candidates))
	for i, weight := range candidates {
		m.orderWeight = weight
		for _, t := range turns {
			fits[i] += math.Log(m.heldOut(p, t)[t.outcome])
		}
	}
	m.orderWeight = candidates[floats.MaxIdx(fits)]
}

// estimateFactors fits a multinomial logistic regression on the events seen, with
// the blend as its offset.
func (m *orderModel) estimateFactors(turns []turn) {
	size := m.end() + 1
	weights, offsets := numeric.Square[float64](size), make([][]float64, len(turns))
	for i, t := range turns {
		offsets[i] = m.heldOut(make([]float64, size), t)
	}
	for epoch := range int(factorEpochs) {
		rate := factorRate * (1 - float64(epoch)/factorEpochs)
		for i, t := range turns {
			rows, sum := [][]float64{weights[None]}, make([]float64, size)
			for e, seen := range t.seen {
				if seen {
					rows = append(rows, weights[e])
				}
			}
			for _, row := range rows {
				floats.Add(sum, row)
			}
			gradient, _ := scaled(sum)
			floats.Mul(gradient, offsets[i])
			normalized(gradient)[t.outcome]--
			for _, row := range rows {
				floats.AddScaled(row, -rate/math.Sqrt(float64(len(rows))), gradient)
			}
		}
	}
	for _, row := range weights {
		for e, w := range row {
			row[e] = math.Exp(w)
		}
	}
	m.factors = weights
}
