package text

import (
	"math"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/published"
)

// spaces hold the steps' vectors. The built-in encoder runs when they are first
// asked for, so a stored fit is shown without it, and a model file holds none.
type spaces struct {
	once sync.Once
	// builtIn is nil if the text has no meanings, or they are all alike.
	builtIn *Space
	points  [][]float32
	units   [][][]float32
	// known holds the points of other texts that were read in this space, up to mostKnown of them.
	known map[string][]float32
	mu    sync.Mutex
}

// Points returns each step's built-in meaning as a point of a [Space], or nil.
func (f *Features) Points() [][]float32 {
	f.once.Do(f.findVectors)
	return f.points
}

// GivenPoints returns the same for the vectors that came with the corpus.
func (f *Features) GivenPoints() (points [][]float32) {
	if f.text.Space != nil && !f.text.IsMisread() {
		for i := range f.text.Steps {
			points = append(points, f.text.Steps[i].Vector)
		}
	}
	return points
}

// IsMisread reports whether the given vectors are an English encoder's, of other text.
func (t *Text) IsMisread() bool {
	return t.Space != nil && t.Space.Encoder.Name == published.MiniLM && !t.source().IsEnglish()
}

// Spaces returns the steps' built-in and then their given vectors, at length 1.
// Either may be nil.
func (f *Features) Spaces() [][][]float32 {
	f.once.Do(f.findVectors)
	return f.units
}

// Meanings returns a vector of length 1 for each step, or nil. A step's given
// vector follows its built-in one.
func (f *Features) Meanings() [][]float32 {
	builtIn, given := f.Spaces()[0], f.Spaces()[1]
	if given == nil {
		return builtIn
	}
	if builtIn == nil {
		return given
	}
	both := make([][]float32, len(given))
	for i := range both {
		both[i] = append(append(both[i], builtIn[i]...), given[i]...)
	}
	return atLengthOne(both)
}

func (f *Features) findVectors() {
	if t := f.text; t.Meaning != "" {
		typed := make([]string, len(t.Steps))
		for at := range t.All() {
			typed[at.Index] = t.Wording(at)
		}
		if f.fitted == nil {
			vectors := t.encoder().Encode(typed, 0)
			f.builtIn = newSpace(vectors)
			if f.builtIn != nil {
				f.points = make([][]float32, len(vectors))
				eachInParallel(slices.Collect(t.All()), func(at At) { f.points[at.Index] = f.builtIn.project(vectors[at.Index]) })
			}
		} else if f.fitted.Points() != nil {
			f.builtIn, f.points = f.fitted.builtIn, f.fitted.pointsOf(typed, t)
		}
	}
	f.units = [][][]float32{atLengthOne(f.points), atLengthOne(f.GivenPoints())}
}

// mostKnown points take about 50 MB.
const mostKnown = 250_000

// pointsOf places the texts of another corpus in f's space. It remembers them, since
// the batches of a large corpus have many in common, and encoding is most of their time.
func (f *Features) pointsOf(typed []string, other *Text) [][]float32 {
	points := make([][]float32, len(typed))
	var unknown []int
	f.mu.Lock()
	for i, text := range typed {
		if points[i] = f.known[text]; points[i] == nil {
			unknown = append(unknown, i)
		}
	}
	f.mu.Unlock()
	for k, vector := range other.encoder().Encode(numeric.Pick(typed, unknown), 0) {
		points[unknown[k]] = f.builtIn.project(vector)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.known == nil {
		f.known = map[string][]float32{}
	}
	for _, i := range unknown[:min(len(unknown), mostKnown-len(f.known))] {
		f.known[typed[i]] = points[i]
	}
	return points
}

func atLengthOne(points [][]float32) (units [][]float32) {
	for _, point := range points {
		unit, squares := make([]float32, len(point)), 0.0
		for _, x := range point {
			squares += float64(x) * float64(x)
		}
		for k := 0; squares > 0 && k < len(point); k++ {
			unit[k] = point[k] / float32(math.Sqrt(squares))
		}
		units = append(units, unit)
	}
	return units
}
