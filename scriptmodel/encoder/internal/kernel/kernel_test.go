package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomMatrix has NaN in its padding, which must never reach a result.
func randomMatrix(random *rand.Rand, rows, cols int) *Matrix {
	m := new(Matrix)
	m.Reset(rows, cols)
	for i := range m.data {
		m.data[i] = float32(math.NaN())
	}
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = random.Float32() - 0.5
		}
	}
	return m
}

func TestMulEqualsItsDefinition(t *testing.T) {
	t.Log("instructions:", Instructions())
	random := rand.New(rand.NewPCG(1, 2))
	var product, alone Matrix
	var packed Packed
	for trial := range 120 {
		rows, depth, cols := 1+random.IntN(20), 1+random.IntN(1+trial*trial/15), 1+random.IntN(50)
		a := randomMatrix(random, rows+2, depth+3).View(2, 3, rows, depth)
		b, bias := randomMatrix(random, depth, cols), randomMatrix(random, 1, cols).Row(0)
		at := func(k, j int) float32 { return b.Row(k)[j] }
		packed.Set(b)
		if trial%2 == 1 {
			b, at = randomMatrix(random, cols, depth), func(k, j int) float32 { return b.Row(j)[k] }
			packed.SetTransposed(b)
		}
		for name, add := range map[string]tileFunc{Instructions(): addTile, "plain": addTilePlain} {
			product.mul(a, &packed, bias, add)
			for i := range rows {
				for j, got := range product.Row(i) {
					want := float64(bias[j])
					for k, x := range a.Row(i) {
						want += float64(x) * float64(at(k, j))
					}
					if !(math.Abs(float64(got)-want) < 1e-4) {
						t.Fatalf("%s, %d×%d×%d: at %d, %d got %v, want %v", name, rows, depth, cols, i, j, got, want)
					}
				}
				if alone.mul(a.View(i, 0, 1, depth), &packed, bias, add); !slices.Equal(alone.Row(0), product.Row(i)) {
					t.Fatalf("%s: row %d depends on the other rows", name, i)
				}
			}
		}
	}
}

func TestCurvesFollowPackageMath(t *testing.T) {
	f := NewFunctions()
	for x := -20.0; x < 20; x += 0.00137 {
		gelu, pair := []float32{float32(x)}, []float32{float32(2 * x), 0}
		f.GELU(gelu)
		f.Softmax(pair, 0.5)
		if want := x * math.Erfc(-x/math.Sqrt2) / 2; math.Abs(float64(gelu[0])-want) > 3e-6 {
			t.Fatalf("GELU(%v) = %v, want %v", x, gelu[0], want)
		}
		if want := 1 / (1 + math.Exp(-x)); math.Abs(float64(pair[0])-want) > 3e-6 {
			t.Fatalf("softmax(%v, 0) = %v, want %v", x, pair[0], want)
		}
	}
}
