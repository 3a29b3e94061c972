package mcmc

import "math/rand/v2"

const (
	// maxWidths bounds the interval, which a flat density would grow for ever.
	maxWidths = 64
	// maxShrinks is far more than it takes to shrink an interval to a point.
	// Only a density that is NaN, or changes between calls, uses them up.
	maxShrinks = 4096
)

// Slice returns the draw that follows x in a chain whose stationary density is
// proportional to exp(logProb). It steps out and shrinks as in Neal (2003),
// "Slice sampling", figures 3 and 5, and allocates nothing.
//
// logProb returns -Inf outside the support. Any positive width is valid, and
// one near the density's spread is fastest. If no point of the slice can be
// found, Slice returns x.
func Slice(rng *rand.Rand, logProb func(float64) float64, x, width float64) float64 {
	level := logProb(x) - rng.ExpFloat64()
	left := x - width*rng.Float64()
	right := left + width

	// Splitting the allowance at random keeps the move reversible.
	leftward := rng.IntN(maxWidths)
	rightward := maxWidths - 1 - leftward
	for ; leftward > 0 && logProb(left) > level; leftward-- {
		left -= width
	}
	for ; rightward > 0 && logProb(right) > level; rightward-- {
		right += width
	}

	for range maxShrinks {
		next := left + (right-left)*rng.Float64()
		switch {
		case next == x || logProb(next) > level:
			return next
		case next < x:
			left = next
		default:
			right = next
		}
	}
	return x
}
