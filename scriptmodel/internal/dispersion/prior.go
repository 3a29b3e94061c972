package dispersion

import "math"

// A Prior is the conjugate distribution of one item's dispersion ρ ≥ 0, with
// a density proportional to
//
//	exp(-Count (ρ Mean + log ψ(ρ, Size)))
//
// Its mode is the dispersion whose expected inversion count is Mean.
type Prior struct {
	// Mean is the mean inversion count of the imagined orderings. The density
	// is proper only if it is positive.
	Mean float64
	// Count is the number of imagined orderings. It must be positive.
	Count float64
	// Size is the number of inversion counts that the item can have.
	Size int
}

// NewPrior returns the prior with its mode at rho0 and the weight of nu0
// orderings, for an item with size possible counts.
func NewPrior(rho0, nu0 float64, size int) Prior {
	return Prior{Mean: MeanInversions(rho0, size), Count: nu0, Size: size}
}

// LogProb returns the log density at rho up to a constant, or -Inf below 0.
func (p Prior) LogProb(rho float64) float64 {
	if rho < 0 {
		return math.Inf(-1)
	}
	return -p.Count * (rho*p.Mean + LogPsi(rho, p.Size))
}

// Update returns the posterior after n orderings in which the item's
// inversion counts add up to sumInversions.
func (p Prior) Update(sumInversions, n float64) Prior {
	count := p.Count + n
	return Prior{Mean: (p.Count*p.Mean + sumInversions) / count, Count: count, Size: p.Size}
}
