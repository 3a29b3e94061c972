package lanes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func Example() {
	table := make([]float32, 2*Width)
	table[3], table[Width+3] = 10, 20
	row := make([]float32, Width)
	Add(row, table, []int32{0, 1}, []float32{1, 2})
	fmt.Println(row[3])
	fmt.Println(Exp(row))
	// Output:
	// 50
	// 1
}

func TestVectorLoopsAgreeWithThePlainOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(3 * rng.NormFloat64())
		}
		return values
	}
	for range 500 {
		width := Padded(1 + rng.IntN(250))
		row, table, rows := random(width), random(7*width), make([]int32, rng.IntN(6))
		for j := range rows {
			rows[j] = rng.Int32N(7)
		}
		scales, want := random(len(rows)), slices.Clone(row)
		Add(row, table, rows, scales)
		addPlain(want, table, rows, scales)
		if !slices.EqualFunc(row, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Fatalf("Add gives %v, want %v", row, want)
		}
		row[rng.IntN(width)] = -1e30
		copy(want, row)
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-5*float64(b) }
		if sum, wantSum := Exp(row), expPlain(want); !near(sum, wantSum) || !slices.EqualFunc(row, want, near) {
			t.Fatalf("Exp gives %v of sum %v, want %v of sum %v", row, sum, want, wantSum)
		}
	}
}
