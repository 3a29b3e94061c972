package gibbs

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

const (
	// The chances are drawn once in so many sweeps, as that costs half a sweep.
	precedencePeriod = 2
	// surest keeps a chance's log finite.
	surest = 1 - 1.0/(1<<20)
	// powerUnit makes the powers whole multiples of it, whose sums are exact.
	powerUnit = 1.0 / 1024
)

// precedence is the factor for which type comes earlier in an ESD, however far apart:
//
//	prod_ESDs prod_{i<j} (2 theta_{type i, type j}) ^ (1/sqrt(steps))
//
// where theta_ab is uniform, theta_ba = 1 - theta_ab and theta_aa = 1/2. An ESD's
// pairs are far from independent, and the power keeps a long one from
// outweighing its words.
type precedence struct {
	types, width int
	chances      []float32 // theta_ab for b < a, row by row
	pairs        []float64 // the powers of theta_ab summed, at a*width+b
	// Row a of weights is for coming after a, and row E+b for coming before b.
	weights []float32

	power float32
	sum   []float32 // of the weights that the open ESD's other steps give
	rows  []int32
	ones  []float32
}

func newPrecedence(types int) *precedence {
	width := lanes.Padded(types)
	return &precedence{
		types: types, width: width, chances: make([]float32, types*(types-1)/2),
		pairs: make([]float64, types*width), weights: make([]float32, 2*types*width), sum: make([]float32, width),
	}
}

func precedencePower(steps int) float64 {
	return math.Round(1/math.Sqrt(float64(steps))/powerUnit) * powerUnit
}

// eachPair yields the types b < a in the order of their chances.
func (p *precedence) eachPair(visit func(chance *float32, a, b int)) {
	for a := range p.types {
		for b := range a {
			visit(&p.chances[a*(a-1)/2+b], a, b)
		}
	}
}

// draw samples each chance from its conjugate posterior.
func (p *precedence) draw(rng *rand.Rand) {
	p.eachPair(func(chance *float32, a, b int) {
		ahead, behind := p.pairs[a*p.width+b], p.pairs[b*p.width+a]
		theta := rng.Float64()
		if ahead+behind > 0 {
			theta = distuv.Beta{Alpha: ahead + 1, Beta: behind + 1, Src: rng}.Rand()
		}
		*chance = float32(min(max(theta, 1-surest), surest))
	})
	p.refresh()
}

func (p *precedence) restore(chances []float32) error {
	defer p.refresh()
	return load("precedence", p.chances, chances, 1-surest, surest)
}

func (p *precedence) refresh() {
	after, before := p.weights, p.weights[p.types*p.width:]
	p.eachPair(func(chance *float32, a, b int) {
		ahead, behind := float32(math.Log(2*float64(*chance))), float32(math.Log(2-2*float64(*chance)))
		after[a*p.width+b], after[b*p.width+a] = ahead, behind
		before[b*p.width+a], before[a*p.width+b] = ahead, behind
	})
}

func (p *precedence) count(esd *markovESD) {
	power := precedencePower(len(esd.events))
	for j, b := range esd.events {
		for _, a := range esd.events[:j] {
			p.pairs[int(a)*p.width+int(b)] += power
		}
	}
	for len(p.ones) < len(esd.events) {
		p.rows, p.ones = append(p.rows, 0), append(p.ones, 1)
	}
}

func (p *precedence) open(esd *markovESD) {
	p.power = float32(precedencePower(len(esd.events)))
	for j, e := range esd.events {
		p.rows[j] = int32(p.types) + int32(e)
	}
	clear(p.sum)
	lanes.Add(p.sum, p.weights, p.rows[1:len(esd.events)], p.ones)
}

func (*precedence) close(*markovESD) {}

func (p *precedence) weigh(row []float32, _ *markovESD, _ int) {
	lanes.Add(row, p.sum, []int32{0}, []float32{p.power})
}

func (p *precedence) settle(esd *markovESD, j, drawn int) {
	if j+1 < len(esd.events) {
		lanes.Add(p.sum, p.weights, []int32{int32(drawn), int32(p.types) + int32(esd.events[j+1])}, []float32{1, -1})
	}
	old, power := int(esd.events[j]), float64(p.power)
	if drawn == old {
		return
	}
	for _, a := range esd.events[:j] {
		p.pairs[int(a)*p.width+old] -= power
		p.pairs[int(a)*p.width+drawn] += power
	}
	for _, b := range esd.events[j+1:] {
		p.pairs[old*p.width+int(b)] -= power
		p.pairs[drawn*p.width+int(b)] += power
	}
}

func (p *precedence) logValue() (sum float64) {
	for cell, power := range p.pairs {
		sum += power * float64(p.weights[cell])
	}
	return sum
}
