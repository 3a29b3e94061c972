package lanes

import "math"

// The functions of a row do its start with vector instructions, and the rest in
// plain Go, with the same rounding. Converting a product to float32 keeps the
// compiler from fusing it with a sum, which would round otherwise.

// vectorized returns how many of a row's n numbers the vector instructions take.
func vectorized(n int) int {
	if hasAVX2() {
		return n &^ 7
	}
	return 0
}

// GELU replaces each x by x Φ(x), with Φ from Abramowitz and Stegun's 26.2.19.
func GELU(row []float32) {
	n := vectorized(len(row))
	geluAVX2(row[:n])
	for i := n; i < len(row); i++ {
		size := abs(row[i])
		p := float32(size*0.0000053830) + 0.0000488906
		p = float32(size*p) + 0.0000380036
		p = float32(size*p) + 0.0032776263
		p = float32(size*p) + 0.0211410061
		p = float32(size*p) + 0.0498673470
		p = float32(size*p) + 1
		p *= p
		p *= p
		p *= p
		row[i] = (row[i] + size - size/(p*p)) / 2
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Softmax replaces each row by the distribution proportional to exp(scale · row).
func (m *Matrix) Softmax(scale float32) {
	for i := range m.rows {
		row := m.Row(i)
		top := row[0]
		for _, x := range row {
			if x > top {
				top = x
			}
		}
		// The padding lets a short row fill the vectors.
		decay(row[:max(len(row), vectorized(len(row)+7))], top, scale)
		var sum float32
		for _, x := range row {
			sum += x
		}
		Scale(row, 1/sum)
	}
}

// decay replaces each x by exp(scale · (x - top)), to within 1e-6. It takes the eighth
// power of a Padé approximant, which is faster than math.Exp and the same everywhere.
func decay(row []float32, top, scale float32) {
	n := vectorized(len(row))
	decayAVX2(row[:n], top, scale/8)
	for i := n; i < len(row); i++ {
		h := min((top-row[i])*(scale/8), 4)
		square := float32(h * h)
		even, odd := 120+float32(12*square), float32(h*(60+square))
		y := (even - odd) / (even + odd)
		y *= y
		y *= y
		row[i] = y * y
	}
}

// Accumulate adds other to row.
func Accumulate(row, other []float32) {
	n := vectorized(len(row))
	accumulateAVX2(row[:n], other[:n])
	for i := n; i < len(row); i++ {
		row[i] += other[i]
	}
}

// Scale multiplies row by factor.
func Scale(row []float32, factor float32) {
	for i := range row {
		row[i] *= factor
	}
}

// Length returns a row's Euclidean length.
func Length(row []float32) float64 {
	_, squares := moments(row)
	return math.Sqrt(squares)
}

// Normalize gives row length 1. As in torch, a zero vector stays zero.
func Normalize(row []float32) { Scale(row, float32(1/max(Length(row), 1e-12))) }

func moments(row []float32) (sum, squares float64) {
	n := vectorized(len(row))
	sum, squares = momentsAVX2(row[:n])
	for _, x := range row[n:] {
		sum += float64(x)
		squares += float64(x) * float64(x)
	}
	return sum, squares
}

// LayerNorm gives row mean 0 and variance 1, and then a gain and a bias.
func LayerNorm(row, gain, bias []float32, epsilon float64) {
	sum, squares := moments(row)
	count := float64(len(row))
	variance := max(0, squares/count-sum*sum/(count*count))
	normalize(row, gain, bias, float32(sum/count), float32(1/math.Sqrt(variance+epsilon)))
}

func normalize(row, gain, bias []float32, mean, scale float32) {
	n := vectorized(len(row))
	normalizeAVX2(row[:n], gain[:n], bias[:n], mean, scale)
	for i := n; i < len(row); i++ {
		row[i] = float32((row[i]-mean)*scale*gain[i]) + bias[i]
	}
}

// largest returns the largest magnitude in row.
func largest(row []float32) float32 {
	n := vectorized(len(row))
	top := largestAVX2(row[:n])
	for _, x := range row[n:] {
		top = max(top, abs(x))
	}
	return top
}

// round sets into to the integers nearest to factor · row, and returns their sum.
func round(into []int8, row []float32, factor float32) int32 {
	n := vectorized(len(row))
	sum := roundAVX2(into[:n], row[:n], factor)
	for i := n; i < len(row); i++ {
		into[i] = int8(math.RoundToEven(float64(row[i] * factor)))
		sum += int32(into[i])
	}
	return sum
}

// rescale sets row to (sums - excess) · scale · scales + bias.
func rescale(row []float32, sums []int32, scales, bias []float32, excess int32, scale float32) {
	n := vectorized(len(row))
	rescaleAVX2(row[:n], sums[:n], scales[:n], bias[:n], excess, scale)
	for i := n; i < len(row); i++ {
		row[i] = float32(float32(sums[i]-excess)*scale*scales[i]) + bias[i]
	}
}
