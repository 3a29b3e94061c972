// Package dispersion has the arithmetic of one item of a Mallows model: the
// normalizer and the mean of its inversion count, and the prior of its dispersion.
package dispersion

import "math"

// LogPsi returns the log normalizer of one item with m possible counts:
//
//	ψ(ρ, m) = Σ exp(-ρv) over v = 0, ..., m-1 = (1 - exp(-mρ)) / (1 - exp(-ρ))
func LogPsi(rho float64, m int) float64 {
	size := float64(m)
	switch {
	case rho == 0:
		return math.Log(size)
	case rho < 0:
		return LogPsi(-rho, m) - (size-1)*rho
	}
	return math.Log(math.Expm1(-size*rho) / math.Expm1(-rho))
}

// MeanInversions returns the expected count of an item with m possible counts.
func MeanInversions(rho float64, m int) float64 {
	size := float64(m)
	// The closed form's two terms cancel near 0, so use its Taylor series there.
	const nearZero = 1e-2
	if math.Abs(size*rho) < nearZero {
		square := size * size
		return (size-1)/2 - (square-1)*rho/12 + (square*square-1)*rho*rho*rho/720
	}
	return 1/math.Expm1(rho) - size/math.Expm1(size*rho)
}
