package mcmc

import (
	"math"
	"math/rand/v2"
)

// minAngle is the width at which the ellipse's arc has shrunk to its start.
const minAngle = 1e-15

// Elliptical updates x in place by elliptical slice sampling (Murray, Adams
// and MacKay, 2010), for a posterior that is a zero-mean Gaussian prior times
// exp(logLik). It returns the new x's log likelihood, and allocates nothing.
//
// priorDraw is a fresh draw from the prior, scratch is overwritten, and both
// are as long as x. current is logLik(x). If no point of the slice can be
// found, x stays as it is.
func Elliptical(rng *rand.Rand, x, priorDraw, scratch []float64, logLik func([]float64) float64, current float64) float64 {
	level := current - rng.ExpFloat64()
	angle := 2 * math.Pi * rng.Float64()
	low, high := angle-2*math.Pi, angle
	for high-low > minAngle {
		sin, cos := math.Sincos(angle)
		for i := range x {
			scratch[i] = x[i]*cos + priorDraw[i]*sin
		}
		if next := logLik(scratch); next > level {
			copy(x, scratch)
			return next
		}
		if angle < 0 {
			low = angle
		} else {
			high = angle
		}
		angle = low + (high-low)*rng.Float64()
	}
	return current
}
