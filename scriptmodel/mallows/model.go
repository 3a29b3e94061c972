package mallows

import (
	"math"
	"math/rand/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
)

// A Model gives an ordering of K items with inversion counts v the probability
//
//	∏ᵢ exp(-ρᵢ vᵢ) / ψ(ρᵢ, K-i)
//
// where ψ(ρ, m) sums exp(-ρv) over v = 0, ..., m-1.
type Model struct {
	// Rho holds the K-1 dispersions, which must be finite. At 0 an item goes
	// anywhere; the higher its dispersion, the more it keeps its place.
	Rho []float64
}

// LogProb returns the log probability of order, or -Inf if it is not an
// ordering of the model's items.
func (m Model) LogProb(order []int) float64 {
	inversions, err := Inversions(order)
	if err != nil || len(inversions) != len(m.Rho) {
		return math.Inf(-1)
	}
	logProb := -m.logNormalizer()
	for item, count := range inversions {
		logProb -= m.Rho[item] * float64(count)
	}
	return logProb
}

// logNormalizer returns the log of the sum of exp(-Σᵢ ρᵢ vᵢ) over all orderings.
func (m Model) logNormalizer() float64 {
	sum := 0.0
	for item, rho := range m.Rho {
		sum += dispersion.LogPsi(rho, m.size(item))
	}
	return sum
}

// Rand draws an ordering.
func (m Model) Rand(rng *rand.Rand) []int {
	inversions := make([]int, len(m.Rho))
	for item, rho := range m.Rho {
		inversions[item] = drawCount(rng, rho, m.size(item))
	}
	return arrange(inversions)
}

// size is the number of inversion counts that item can have.
func (m Model) size(item int) int { return len(m.Rho) + 1 - item }

// drawCount inverts the distribution function of a truncated geometric.
func drawCount(rng *rand.Rand, rho float64, m int) int {
	switch {
	case rho < 0:
		return m - 1 - drawCount(rng, -rho, m)
	case rho > 0:
		x := -math.Log1p(rng.Float64()*math.Expm1(-rho*float64(m))) / rho
		return min(int(x), m-1)
	}
	return rng.IntN(m)
}
