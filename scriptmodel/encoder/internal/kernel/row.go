package kernel

import "math"

// A curve is a function tabulated at even steps, and read by linear
// interpolation. Through package math, GELU would cost as much as a product.
type curve struct {
	values [curveSteps + 2]float32
	from   float32
}

const (
	// A curve spans 16, at steps that keep the error of each below 3e-6.
	curveSteps   = 4096
	stepsPerUnit = 256
)

func tabulate(from float64, f func(float64) float64) curve {
	c := curve{from: float32(from)}
	for i := range c.values {
		c.values[i] = float32(f(from + float64(i)/stepsPerUnit))
	}
	return c
}

// at returns the curve at x. It is 0 to the left of the table, and x to the
// right, as GELU is. NaN stays NaN.
func (c *curve) at(x float32) float32 {
	place := (x - c.from) * stepsPerUnit
	if place >= 0 && place <= curveSteps {
		i := int(place)
		return c.values[i] + (place-float32(i))*(c.values[i+1]-c.values[i])
	}
	if place < 0 {
		return 0
	}
	return x
}

// Functions holds the tables of a transformer's two nonlinear functions.
type Functions struct{ gelu, exp curve }

// NewFunctions fills the tables.
func NewFunctions() *Functions {
	return &Functions{
		gelu: tabulate(-8, func(x float64) float64 { return x * (1 + math.Erf(x/math.Sqrt2)) / 2 }),
		exp:  tabulate(-16, math.Exp),
	}
}

// GELU replaces each x by x Φ(x).
func (f *Functions) GELU(row []float32) {
	for i, x := range row {
		row[i] = f.gelu.at(x)
	}
}

// Softmax replaces row by the distribution proportional to exp(scale · row).
func (f *Functions) Softmax(row []float32, scale float32) {
	top := row[0]
	for _, x := range row {
		if x > top {
			top = x
		}
	}
	var sum float32
	for i, x := range row {
		row[i] = f.exp.at((x - top) * scale)
		sum += row[i]
	}
	Scale(row, 1/sum)
}

// Add adds other to row.
func Add(row, other []float32) {
	other = other[:len(row)]
	for i := range row {
		row[i] += other[i]
	}
}

// Scale multiplies row by factor.
func Scale(row []float32, factor float32) {
	for i := range row {
		row[i] *= factor
	}
}

// LayerNorm gives row mean 0 and variance 1, and then a gain and a bias.
func LayerNorm(row, gain, bias []float32, epsilon float64) {
	var sum, squares float64
	for _, x := range row {
		sum += float64(x)
		squares += float64(x) * float64(x)
	}
	n := float64(len(row))
	variance := max(0, squares/n-sum*sum/(n*n))
	mean, scale := float32(sum/n), float32(1/math.Sqrt(variance+epsilon))
	gain, bias = gain[:len(row)], bias[:len(row)]
	for i, x := range row {
		row[i] = (x-mean)*scale*gain[i] + bias[i]
	}
}
