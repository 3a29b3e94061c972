package numeric

import "math"

// A Sparse vector lists its entries that are not 0.
type Sparse []Entry

// An Entry is one number of a sparse vector.
type Entry struct {
	Index int
	Value float64
}

// Dot returns the dot product with a dense vector, which is taken for 0 beyond its end.
func (v Sparse) Dot(dense []float64) (sum float64) {
	for _, entry := range v {
		if entry.Index < len(dense) {
			sum += entry.Value * dense[entry.Index]
		}
	}
	return sum
}

// AddTo adds a multiple of v to a dense vector.
func (v Sparse) AddTo(dense []float64, scale float64) {
	for _, entry := range v {
		dense[entry.Index] += scale * entry.Value
	}
}

// SquaredLength returns the sum of the entries' squares.
func (v Sparse) SquaredLength() (sum float64) {
	for _, entry := range v {
		sum += entry.Value * entry.Value
	}
	return sum
}

// Normalize scales v to length 1 in place, unless it is 0, and returns it.
func (v Sparse) Normalize() Sparse {
	if length := math.Sqrt(v.SquaredLength()); length > 0 {
		for i := range v {
			v[i].Value /= length
		}
	}
	return v
}
