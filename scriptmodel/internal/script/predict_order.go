package script

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
)

const (
	// foreignShare is the probability of a foreign step. A fit's own share of steps
	// without an event is no guide: most of them are asides, which are known apart.
	foreignShare = 0.04
	// strayShare is that of an event that comes with no regard to order.
	strayShare = 0.04
	// repeatShare is that of the last event going on.
	repeatShare = 0.05
	// surpriseShare is spread over all outcomes last of all, so that no number of
	// ESDs in one order can outweigh a step's own words.
	surpriseShare = 0.002
	// rivalFactor is the most that is left of an event once an ESD has taken another branch.
	rivalFactor = 0.05
	// beamWidth is the most labellings that go on from one step to the next. More change next to no label.
	beamWidth = 32
)

// A history is all that the next step depends on.
type history struct {
	seen []bool // by label; shared, and so never changed
	last int    // the last event, or 0 at the start
	// factors are those by which the events seen raise each outcome; shared too.
	factors []float64
}

// after returns the history with one more step. A foreign step leaves no trace, nor does the end.
func (m *orderModel) after(h history, e int) history {
	if e == None || e == m.end() {
		return h
	}
	if !h.seen[e] {
		h.seen = slices.Clone(h.seen)
		h.seen[e] = true
		h.factors = floats.MulTo(make([]float64, len(h.factors)), h.factors, m.factors[e])
		for _, rival := range m.rivals[e] {
			h.factors[rival] = min(h.factors[rival], rivalFactor)
		}
	}
	h.last = e
	return h
}

// An orderModel draws the next label. Its outcomes are the labels, and after
// them the end of the ESD.
type orderModel struct {
	order []int
	// By event: the probability that an ESD has it, and that it lets a later
	// event pass, which is exp(-rho) in the Mallows model.
	realization, yielding []float64
	// follows[a][b] counts how often b directly follows a, and again[b] is what
	// is left of that once an ESD has had b: about 1 in a loop, 0 in a plain list.
	follows [][]float64
	again   []float64
	// orderWeight is the weight, in steps, of the script's order against those counts.
	orderWeight float64
	// factors[a][b] is the factor by which having had a raises b.
	factors [][]float64
	// rivals keeps the branches of a script apart, however long they are.
	rivals [][]int
	beam   int
}

func newOrderModel(d trainingSet, rivals [][]int) *orderModel {
	labels := len(d.Order) + 1
	m := &orderModel{order: d.Order, realization: make([]float64, labels), yielding: make([]float64, labels), beam: beamWidth, rivals: rivals}
	m.estimateScript(d.Labels)
	m.estimateSuccessions(d.Labels)
	return m
}

func (m *orderModel) start() history {
	return history{seen: make([]bool, m.end()+1), factors: m.factors[None]}
}

func (m *orderModel) end() int { return len(m.order) + 1 }

func (m *orderModel) estimateScript(esds [][]int) {
	tally := ordering.Count(esds, len(m.order))
	for place, e := range m.order {
		inversions := 0.0
		for _, later := range m.order[place+1:] {
			inversions += tally.Before[later][e]
		}
		m.realization[e] = (tally.ESDs[e] + 0.5) / (float64(len(esds)) + 1)
		m.yielding[e] = (inversions + 0.5) / (inversions + tally.ESDs[e] + 2)
	}
}

// scripted sets p to what the script alone expects next: beside the Mallows
// model, the last event may go on, and any event may stray in.
func (m *orderModel) scripted(p []float64, h history) {
	m.mallows(p, h)
	floats.Scale(1-strayShare-repeatShare, p)
	floats.AddConst(strayShare/float64(m.end()), p)
	p[h.last] += repeatShare
	p[None] = 0
}

// mallows sets p to the next outcome's probabilities in the generalized
// Mallows model told forwards, with inversion counts that have no upper bound:
// the events not yet seen are asked in the script's order, and each comes next
// unless the ESD lacks it or it yields. One that k later events have passed is
// still to come with the odds
//
//	realization yielding^k / (1 - realization)
//
// If none comes, the ESD ends.
func (m *orderModel) mallows(p []float64, h history) {
	passed := 0
	for _, e := range slices.Backward(m.order) {
		if h.seen[e] {
			passed++
			p[e] = 0
			continue
		}
		present := m.realization[e] * power(m.yielding[e], passed)
		p[e] = (1 - m.yielding[e]) * present / (present + 1 - m.realization[e])
	}
	rest := 1.0
	for _, e := range m.order {
		p[e], rest = rest*p[e], rest*(1-p[e])
	}
	p[None], p[m.end()] = 0, rest
}

// power is x^n, several times faster than math.Pow for a small n.
func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result *= x
		}
	}
	return result
}

// next sets p to the probability of each outcome after h.
func (m *orderModel) next(p []float64, h history) {
	m.blend(p, h, m.follows[h.last])
	floats.Mul(p, h.factors)
	floats.Scale((1-foreignShare)*(1-surpriseShare)/floats.Sum(p), p)
	floats.AddConst((1-foreignShare)*surpriseShare/float64(m.end()), p)
	p[None] = foreignShare
}
