package text

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	// maxDimensions is the number of principal components that are kept. Further
	// ones tell wordings apart more than events.
	maxDimensions = 32
	// maxSample bounds the vectors that the components are found from.
	maxSample = 4096
	// Each round of subspace iteration costs two products with the sample.
	subspaceRounds = 3
	// vectorUnit makes a Vector's numbers coarse, so that their sums are exact.
	vectorUnit = 1.0 / 1024
)

// A Space maps an embedding model's vectors to their leading principal
// components, which have mean 0 and on average variance 1 in the fitted corpus.
type Space struct {
	// Encoder is empty if the user gave the vectors.
	Encoder corpus.Encoder `json:"encoder,omitzero"`
	Mean    []float32      `json:"mean"`
	Axes    [][]float32    `json:"axes"`
}

// A Vector is a point of a [Space]. Its JSON is short: 16 bits a number.
type Vector []float32

// MarshalText returns base 64 of the little-endian multiples of the unit.
func (v Vector) MarshalText() ([]byte, error) {
	data := make([]byte, 0, 2*len(v))
	for _, x := range v {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(x/vectorUnit)))
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText reads what [Vector.MarshalText] wrote.
func (v *Vector) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	*v = make(Vector, len(data)/2)
	for i := range *v {
		(*v)[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) * vectorUnit
	}
	return err
}

// newSpace returns nil if the vectors are all alike.
func newSpace(vectors [][]float32) *Space {
	rows, size := min(len(vectors), maxSample), len(vectors[0])
	sample, mean := mat.NewDense(rows, size, nil), make([]float64, size)
	for r, vector := range numeric.EvenlySpaced(vectors, rows) {
		for j, x := range vector {
			sample.Set(r, j, float64(x))
		}
		floats.Add(mean, sample.RawRowView(r))
	}
	floats.Scale(1/float64(rows), mean)
	for r := range rows {
		floats.Sub(sample.RawRowView(r), mean)
	}
	axes := leadingAxes(sample)
	if axes == nil {
		return nil
	}
	var points mat.Dense
	points.Mul(sample, axes.T())
	dims, _ := axes.Dims()
	axes.Scale(math.Sqrt(float64(rows*dims))/mat.Norm(&points, 2), axes)
	s := &Space{Mean: narrow(mean)}
	for k := range dims {
		s.Axes = append(s.Axes, narrow(axes.RawRowView(k)))
	}
	return s
}

// leadingAxes returns orthonormal rows that span about the sample's leading
// principal components, by subspace iteration from a fixed start.
func leadingAxes(sample *mat.Dense) *mat.Dense {
	_, size := sample.Dims()
	rng := rand.New(rand.NewPCG(1, 1))
	axes := mat.NewDense(min(size, maxDimensions), size, nil)
	axes.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, axes)
	for round := 0; round < subspaceRounds && axes != nil; round++ {
		var points mat.Dense
		points.Mul(axes, sample.T())
		axes.Mul(&points, sample)
		axes = orthonormal(axes)
	}
	return axes
}

// orthonormal is the Gram-Schmidt process. It drops a row that adds no
// direction, and returns nil if none is left.
func orthonormal(m *mat.Dense) *mat.Dense {
	const negligible = 1e-8
	rows, size := m.Dims()
	kept := 0
	for r := range rows {
		row := m.RawRowView(r)
		length := floats.Norm(row, 2)
		for k := range kept {
			floats.AddScaled(row, -floats.Dot(row, m.RawRowView(k)), m.RawRowView(k))
		}
		if rest := floats.Norm(row, 2); rest > negligible*length {
			floats.ScaleTo(m.RawRowView(kept), 1/rest, row)
			kept++
		}
	}
	if kept == 0 {
		return nil
	}
	return mat.DenseCopyOf(m.Slice(0, kept, 0, size))
}

func narrow(wide []float64) []float32 {
	values := make([]float32, len(wide))
	for i, x := range wide {
		values[i] = float32(x)
	}
	return values
}

// project needs a vector as long as the mean.
func (s *Space) project(vector []float32) Vector {
	point := make(Vector, len(s.Axes))
	for k, axis := range s.Axes {
		sum := 0.0
		for j, x := range vector {
			sum += (float64(x) - float64(s.Mean[j])) * float64(axis[j])
		}
		point[k] = float32(min(max(math.Round(sum/vectorUnit), math.MinInt16), math.MaxInt16) * vectorUnit)
	}
	return point
}

// unproject returns the vector nearest the mean that projects to a point.
func (s *Space) unproject(point Vector) []float32 {
	var squares float32 // the axes are orthogonal, and of one length
	for _, x := range s.Axes[0] {
		squares += x * x
	}
	vector := slices.Clone(s.Mean)
	for k, axis := range s.Axes {
		weight := point[k] / squares
		for j, x := range axis {
			vector[j] += weight * x
		}
	}
	return vector
}

// checkSpace makes sure that no vector from a file can index out of range.
func (t *Text) checkSpace() error {
	dims, whole := 0, true
	if t.Space != nil {
		dims = len(t.Space.Axes)
		whole = dims > 0
		for _, axis := range t.Space.Axes {
			whole = whole && len(axis) == len(t.Space.Mean)
		}
	}
	for _, step := range t.Steps {
		whole = whole && len(step.Vector) == dims
	}
	if !whole {
		return errors.New("its vectors differ in length")
	}
	return nil
}
