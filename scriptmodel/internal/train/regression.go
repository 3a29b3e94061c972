package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A choice is one observation of a conditional logit model: some options, of which
// some are right. A logistic regression has two, and the second has no features.
type choice struct {
	options [][]float64
	right   []bool
	weight  float64
}

func yesOrNo(values []float64, yes bool, weight float64) choice {
	return choice{[][]float64{values, make([]float64, len(values))}, []bool{yes, !yes}, weight}
}

// fitChoices maximizes the weighted mean log probability of choosing a right option,
// less a ridge penalty. It is Newton's method with the expected information.
func fitChoices(choices []choice) ([]float64, error) {
	const ridge, mostRounds, converged, longestStep = 2e-5, 30, 1e-2, 4
	n, total := len(choices[0].options[0]), 0.0
	for _, c := range choices {
		total += c.weight
	}
	weights := make([]float64, n)
	for range mostRounds {
		gradient, information := floats.ScaleTo(make([]float64, n), -ridge, weights), mat.NewSymDense(n, nil)
		for i := range n {
			information.SetSym(i, i, ridge)
		}
		for _, c := range choices {
			c.addTo(gradient, information, weights, c.weight/total)
		}
		var step mat.VecDense
		if err := step.SolveVec(information, mat.NewVecDense(n, gradient)); err != nil {
			return nil, err
		}
		length := mat.Norm(&step, math.Inf(1))
		if floats.AddScaled(weights, min(1, longestStep/length), step.RawVector().Data); length < converged {
			return weights, nil
		}
	}
	if floats.HasNaN(weights) {
		return nil, errors.New("its weights are not numbers")
	}
	return weights, nil
}

// addTo adds the choice's part of the gradient and of the information.
func (c choice) addTo(gradient []float64, information *mat.SymDense, weights []float64, scale float64) {
	const negligible = 1e-4
	chances, right := make([]float64, len(c.options)), 0.0
	for k, option := range c.options {
		chances[k] = floats.Dot(weights, option)
	}
	all, mean := floats.LogSumExp(chances), make([]float64, len(weights))
	for k, option := range c.options {
		if chances[k] = max(math.Exp(chances[k]-all), 1e-300); c.right[k] {
			right += chances[k]
		}
		floats.AddScaled(mean, chances[k], option)
	}
	floats.AddScaled(gradient, -scale, mean)
	gap := mat.NewVecDense(len(mean), nil)
	for k, option := range c.options {
		if c.right[k] {
			floats.AddScaled(gradient, scale*chances[k]/right, option)
		}
		if chances[k] > negligible {
			floats.SubTo(gap.RawVector().Data, option, mean)
			information.SymRankOne(information, scale*chances[k], gap)
		}
	}
}

// fitChances is weighted least squares for the chance of the first option being right.
func fitChances(choices []choice) ([]float64, error) {
	const ridge = 1e-4 // A feature that no task has keeps a weight of 0.
	n := len(choices[0].options[0])
	products, sums := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		products.SetSym(i, i, ridge)
	}
	for _, c := range choices {
		x := mat.NewVecDense(n, c.options[0])
		products.SymRankOne(products, c.weight, x)
		sums.AddScaledVec(sums, c.weight*numeric.Indicator(c.right[0]), x)
	}
	var weights mat.VecDense
	err := weights.SolveVec(products, sums)
	return weights.RawVector().Data, err
}
