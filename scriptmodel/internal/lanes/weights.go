package lanes

import "math"

// Width is the number of weights that one pass of a loop takes. A chain's row has a
// weight for each event type, and its length is a multiple of this.
const Width = 16

// Padded rounds a number of types up to a row's length.
func Padded(types int) int { return (types + Width - 1) / Width * Width }

// Add adds to row the given rows of a table, each times its scale. The table's
// rows are as long as row is.
func Add(row, table []float32, rows []int32, scales []float32) {
	for _, r := range rows {
		_ = table[(int(r)+1)*len(row)-1] // the assembly checks no bounds
	}
	if hasAVX2() {
		addAVX2(row, table, rows, scales[:len(rows)])
	} else {
		addPlain(row, table, rows, scales)
	}
}

// Exp turns log weights into weights whose largest is 1, and returns their sum.
// Weights under exp(-Cutoff) become 0.
func Exp(row []float32) float32 {
	if hasAVX2() {
		return expAVX2(row)
	}
	return expPlain(row)
}

// Cutoff is far below what a sum of float32 weights can resolve.
const Cutoff = 40

func addPlain(row, table []float32, rows []int32, scales []float32) {
	for j, r := range rows {
		scale := scales[j]
		for e, weight := range table[int(r)*len(row):][:len(row)] {
			row[e] += scale * weight
		}
	}
}

func expPlain(row []float32) (sum float32) {
	top := row[0]
	for _, weight := range row {
		if weight > top {
			top = weight
		}
	}
	for e, weight := range row {
		if row[e] = 0; weight-top > -Cutoff {
			row[e] = float32(math.Exp(float64(weight - top)))
			sum += row[e]
		}
	}
	return sum
}
