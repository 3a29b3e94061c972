package gibbs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// This file is the joint of docs/model.md, written slowly and plainly. It shares
// no arithmetic with the sampler, and every proof compares against it.

// A problem is a corpus with its model.
type problem struct {
	name  string
	data  *Data
	model Model
	// The features behind model.Words.Gaussian and model.Heads.Gaussian.
	wordFeatures, headFeatures [][]int32
}

func (p problem) logJoint(s State) float64 {
	sum := p.logLabels(s) + logGaussian(p.wordFeatures, s.Eta) + logGaussian(p.headFeatures, s.Xi)
	for e, inversions := range p.inversionSums(s) {
		sum += p.logOrder(e, inversions, s.Rho[e])
	}
	return sum
}

// logLabels is all of the joint that depends on the steps' and mentions' types.
func (p problem) logLabels(s State) float64 {
	m := p.model
	realized, repeated := make([]int, m.EventTypes), make([]int, m.EventTypes)
	words, names := zeros(m.EventTypes, p.data.NumWords), zeros(m.EventTypes, p.data.NumSeeds)
	present, heads := zeros(m.EventTypes, m.ParticipantTypes), zeros(m.ParticipantTypes, p.data.NumHeads)
	mention := 0
	for i, step := range p.data.Steps {
		e := s.Events[i]
		if slices.Contains(p.data.Starts, i) || s.Events[i-1] != e {
			realized[e]++
		} else {
			repeated[e]++
		}
		for _, word := range step.Words {
			words[e][word]++
		}
		if step.Seed != NoSeed {
			names[e][step.Seed]++
		}
		for _, head := range step.Heads {
			present[e][s.Participants[mention]]++
			heads[s.Participants[mention]][head]++
			mention++
		}
	}

	sum := 0.0
	for e, n := range realized {
		sum += logCoin(m.Realization, n, p.data.NumESDs()-n)
		if m.Repetition.Yes > 0 {
			sum += logCoin(m.Repetition, repeated[e], n)
		}
		for _, times := range present[e] {
			sum += logCoin(m.Participation, times, n-times)
		}
		sum += logPolya(pseudoCounts(m.Words, s.Eta, e, p.data.NumWords), words[e])
		sum += logPolya(slices.Repeat([]float64{namePrior}, p.data.NumSeeds), names[e])
	}
	for t, counts := range heads {
		sum += logPolya(pseudoCounts(m.Heads, s.Xi, t, p.data.NumHeads), counts)
	}
	return sum
}

// logOrder is type e's factor of all the orderings, times its dispersion's prior.
func (p problem) logOrder(e, inversions int, rho float64) float64 {
	size, esds := p.model.EventTypes-e, float64(p.data.NumESDs())
	if p.model.Unordered {
		return -esds * math.Log(float64(size))
	}
	psi, _ := geometric(rho, size)
	return p.model.logRhoPrior(e, rho) - rho*float64(inversions) - esds*math.Log(psi)
}

func (m Model) logRhoPrior(e int, rho float64) float64 {
	psi, _ := geometric(rho, m.EventTypes-e)
	_, expected := geometric(m.Rho0, m.EventTypes-e)
	return -m.Nu0 * (rho*expected + math.Log(psi))
}

// geometric returns the sum of exp(-rho v) over v < size, and the mean of v.
func geometric(rho float64, size int) (psi, mean float64) {
	for v := range size {
		weight := math.Exp(-rho * float64(v))
		psi, mean = psi+weight, mean+float64(v)*weight
	}
	return psi, mean / psi
}

// inversionSums counts, for each type but the last, the higher types before it.
func (p problem) inversionSums(s State) []int {
	sums := make([]int, p.model.EventTypes-1)
	for order := range slices.Chunk(s.Orders, p.model.EventTypes) {
		for place, e := range order {
			for _, earlier := range order[:place] {
				if earlier > e {
					sums[e]++
				}
			}
		}
	}
	return sums
}

// logPolya is the probability of one sequence with these counts, when its
// distribution has a Dirichlet prior.
func logPolya(prior []float64, counts []int) float64 {
	sum, mass, total := 0.0, 0.0, 0.0
	for i, n := range counts {
		if n > 0 {
			sum += logGamma(prior[i]+float64(n)) - logGamma(prior[i])
		}
		mass, total = mass+prior[i], total+float64(n)
	}
	if total == 0 {
		return 0
	}
	return sum + logGamma(mass) - logGamma(mass+total)
}

func logCoin(prior Beta, yes, no int) float64 {
	return logPolya([]float64{prior.Yes, prior.No}, []int{yes, no})
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// pseudoCounts is the Dirichlet prior of type t, given all types' vectors.
func pseudoCounts(prior WordPrior, vectors []float64, t, size int) []float64 {
	counts := slices.Repeat([]float64{prior.Symmetric}, size)
	if prior.Gaussian == nil {
		return counts
	}
	eta, sum := vectors[t*size:(t+1)*size], 0.0
	for _, value := range eta {
		sum += math.Exp(value)
	}
	for word, value := range eta {
		counts[word] = prior.Scale * math.Exp(value) / sum
	}
	return counts
}

// factorCovariance factorizes F F' + I.
func factorCovariance(features [][]int32) *mat.Cholesky {
	sigma := mat.NewSymDense(len(features), nil)
	for a := range features {
		sigma.SetSym(a, a, 1)
		for b := range a + 1 {
			for _, feature := range features[a] {
				if slices.Contains(features[b], feature) {
					sigma.SetSym(a, b, sigma.At(a, b)+1)
				}
			}
		}
	}
	var factor mat.Cholesky
	factor.Factorize(sigma) // it is always positive definite
	return &factor
}

func logGaussian(features [][]int32, vectors []float64) float64 {
	if len(vectors) == 0 {
		return 0
	}
	factor, origin, sum := factorCovariance(features), mat.NewVecDense(len(features), nil), 0.0
	for eta := range slices.Chunk(vectors, len(features)) {
		distance := stat.Mahalanobis(mat.NewVecDense(len(eta), eta), origin, factor)
		sum -= distance * distance / 2
	}
	return sum
}

func zeros(rows, columns int) [][]int {
	matrix := make([][]int, rows)
	for i := range matrix {
		matrix[i] = make([]int, columns)
	}
	return matrix
}
