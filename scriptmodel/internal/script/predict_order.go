package script

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// foreignShare is the probability of a foreign step that labels add to.
	foreignShare = 0.02
	// strayShare is that of an event that comes with no regard to order.
	strayShare = 0.04
	// pairPrior is the weight, in steps, of the belief that an event follows
	// another just as often as the script's order says.
	pairPrior = 2
	// repeatShare is that of the last event going on.
	repeatShare = 0.05
)

// A history is all that the next step depends on.
type history struct {
	seen []bool // by label; shared, and so never changed
	last int    // the last event, or 0 at the start
}

// after returns the history with one more step. A foreign step leaves no trace.
func (h history) after(e int) history {
	if e == None {
		return h
	}
	if !h.seen[e] {
		h.seen = slices.Clone(h.seen)
		h.seen[e] = true
	}
	return history{h.seen, e}
}

// An orderModel draws the next label. Its outcomes are the labels, and after
// them the end of the ESD.
type orderModel struct {
	order []int
	// By event: the probability that an ESD has it, and that it lets a later
	// event pass, which is exp(-rho) in the Mallows model.
	realization, yielding []float64
	// lift[a][b] is how much more often b follows a than scripted expects.
	lift    [][]float64
	foreign float64
}

func newOrderModel(d lessons) *orderModel {
	labels := len(d.Order) + 1
	m := &orderModel{order: d.Order, realization: make([]float64, labels), yielding: make([]float64, labels)}
	m.estimateScript(d.Labels)
	m.estimateLift(d.Labels)
	return m
}

func (m *orderModel) start() history { return history{seen: make([]bool, len(m.order)+1)} }
func (m *orderModel) end() int       { return len(m.order) + 1 }

func (m *orderModel) estimateScript(esds [][]int) {
	having, inversions := make([]float64, m.end()), make([]float64, m.end())
	rank := make([]int, m.end())
	for i, e := range m.order {
		rank[e] = i
	}
	steps, foreign := 0.0, 0.0
	for _, labels := range esds {
		var met []int
		for _, e := range labels {
			steps++
			if e == None {
				foreign++
			} else if !slices.Contains(met, e) {
				for _, earlier := range met {
					if rank[earlier] > rank[e] {
						inversions[e]++
					}
				}
				having[e]++
				met = append(met, e)
			}
		}
	}
	m.foreign = foreignShare + (1-foreignShare)*foreign/(steps+1)
	for _, e := range m.order {
		m.realization[e] = (having[e] + 0.5) / (float64(len(esds)) + 1)
		m.yielding[e] = (inversions[e] + 0.5) / (inversions[e] + having[e] + 2)
	}
}

// estimateLift takes each count of one event after another for Poisson, with
// the script's expectation times a lift that has a gamma prior of mean 1.
func (m *orderModel) estimateLift(esds [][]int) {
	var expected [][]float64
	for range m.end() {
		m.lift = append(m.lift, slices.Repeat([]float64{pairPrior}, m.end()+1))
		expected = append(expected, slices.Repeat([]float64{pairPrior}, m.end()+1))
	}
	p := make([]float64, m.end()+1)
	for _, labels := range esds {
		h := m.start()
		observe := func(outcome int) {
			m.scripted(p, h)
			floats.Add(expected[h.last], p)
			m.lift[h.last][outcome]++
		}
		for _, e := range labels {
			if e != None {
				observe(e)
				h = h.after(e)
			}
		}
		observe(m.end())
	}
	for a := range m.lift {
		floats.Div(m.lift[a], expected[a])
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
	m.scripted(p, h)
	floats.Mul(p, m.lift[h.last])
	floats.Scale((1-m.foreign)/floats.Sum(p), p)
	p[None] = m.foreign
}
