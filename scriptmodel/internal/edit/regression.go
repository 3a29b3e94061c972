package edit

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
)

const (
	// noise is the ridge: the variance of an example about what its like would predict.
	noise = 0.1
	// mostExamples bounds the work of a regression, which grows with their cube.
	mostExamples = 600
)

// A regression is kernel ridge regression (Rasmussen and Williams 2006, section
// 2.2) of some examples' events, with the prior that a step stays in its group.
type regression struct {
	kernel   *events.Kernel
	examples []int
	// weights has a row for each example. Its columns are first the events, and then the groups.
	weights        mat.Dense
	events, groups numeric.Numbering[int]
	// slips has, for each example that the others clearly contradict, what they say.
	slips       map[int]guess
	row, scores []float64
}

// regress takes the examples' events from the draft.
func (d *draft) regress(k *events.Kernel, examples []int) *regression {
	examples = numeric.EvenlySpaced(examples, mostExamples)
	r := &regression{kernel: k, examples: examples, slips: map[int]guess{}, row: make([]float64, len(examples))}
	own := make([]int, len(examples))
	for j, i := range examples {
		own[j] = r.events.Add(d.labels[i])
		r.groups.Add(k.Groups[i])
	}
	events := len(r.events.Values)
	r.scores = make([]float64, events+len(r.groups.Values))
	targets, similar := mat.NewDense(len(examples), len(r.scores), nil), k.Matrix(examples)
	for j, i := range examples {
		targets.Set(j, own[j], 1)
		targets.Set(j, events+r.groups.Add(k.Groups[i]), 1)
		similar.SetSym(j, j, 1+noise)
	}
	inverse := invert(similar)
	r.weights.Mul(inverse, targets)

	// Readers slip. An example gets more noise as far as the others, without it, clearly
	// predict another event (their equation 5.12). The only one of its event is believed.
	const clearSlip = 0.75
	for j, i := range examples {
		left := floats.AddScaledTo(r.scores, targets.RawRowView(j), -1/inverse.At(j, j), r.weights.RawRowView(j))[:events]
		rival, peers := floats.MaxIdx(left), mat.Sum(targets.ColView(own[j]))-1
		if lead := left[rival] - 4*left[own[j]]; lead > 0 && rival != own[j] && peers > 0 {
			similar.SetSym(j, j, 1+noise+math.Pow(lead, 4)/noise)
			if lead > clearSlip && peers > 1 {
				r.slips[i] = guess{r.events.Values[rival], min(left[rival], mostInferred)}
			}
		}
	}
	r.weights.Mul(invert(similar), targets)
	return r
}

// invert needs a kernel's matrix with a ridge, which is positive definite and well conditioned.
func invert(m *mat.SymDense) *mat.SymDense {
	var factor mat.Cholesky
	inverse := mat.NewSymDense(m.SymmetricDim(), nil)
	if factor.Factorize(m) {
		_ = factor.InverseTo(inverse)
	}
	return inverse
}

// predict returns a step's score for each of r.events, and the share of its prior that the examples leave.
func (r *regression) predict(step int) (scores []float64, unexplained float64) {
	r.kernel.Row(r.row, step, r.examples)
	clear(r.scores)
	for j, similarity := range r.row {
		floats.AddScaled(r.scores, similarity, r.weights.RawRowView(j))
	}
	events := len(r.events.Values)
	if group, ok := r.groups.Find(r.kernel.Groups[step]); ok {
		return r.scores[:events], 1 - r.scores[events+group]
	}
	return r.scores[:events], 1
}
