package gibbs

import (
	"math"
	"math/rand/v2"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Weights stay within these bounds of each other, so that a ratio of two is
// finite and never 0/0. The bounds only touch states that no chain would visit.
const (
	tiny = 1e-100
	huge = 1e100
)

// categorical draws an index in proportion to the weights, whose sum is total.
// It returns an index of positive weight whenever there is one.
func categorical(rng *rand.Rand, weights []float64, total float64) int {
	rest := rng.Float64() * total
	for i, w := range weights {
		if rest -= w; rest < 0 {
			return i
		}
	}
	last := len(weights) - 1
	for last > 0 && weights[last] <= 0 {
		last--
	}
	return last
}

// categoricalLog draws from log weights, which it overwrites.
func categoricalLog(rng *rand.Rand, logWeights []float64) int {
	top := math.Inf(-1)
	for _, w := range logWeights {
		top = max(top, w)
	}
	total := 0.0
	for i, w := range logWeights {
		logWeights[i] = math.Exp(w - top)
		total += logWeights[i]
	}
	return categorical(rng, logWeights, total)
}

// normalize scales a row to sum to 1, and raises what is left below tiny.
func normalize(row []float64) {
	total := 0.0
	for _, w := range row {
		total += w
	}
	scale := 1 / total
	for i, w := range row {
		if w *= scale; w > tiny {
			row[i] = w
		} else {
			row[i] = tiny
		}
	}
}

// A logProduct multiplies, and takes a log only when it nears overflow.
type logProduct struct{ value, logs float64 }

func newLogProduct() logProduct { return logProduct{value: 1} }

func (p *logProduct) times(x float64) {
	if p.value *= x; p.value < tiny || p.value > huge {
		p.logs += math.Log(p.value)
		p.value = 1
	}
}

func (p *logProduct) rising(x float64, n int) {
	const cheaperThanLgamma = 24
	if n > cheaperThanLgamma {
		p.logs += numeric.LogRising(x, n)
		return
	}
	for i := range n {
		p.times(x + float64(i))
	}
}

func (p *logProduct) log() float64 { return p.logs + math.Log(p.value) }

func exchange[T any](s []T, i, j int) { s[i], s[j] = s[j], s[i] }
