package lanes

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
	for x := -20.0; x < 20; x += 0.00137 {
		var scores Matrix
		scores.Reset(1, 2)
		gelu, pair := []float32{float32(x)}, scores.Row(0)
		pair[0] = float32(2 * x)
		GELU(gelu)
		scores.Softmax(0.5)
		if want := x * math.Erfc(-x/math.Sqrt2) / 2; math.Abs(float64(gelu[0])-want) > 3e-6 {
			t.Fatalf("GELU(%v) = %v, want %v", x, gelu[0], want)
		}
		if want := 1 / (1 + math.Exp(-x)); math.Abs(float64(pair[0])-want) > 3e-6 {
			t.Fatalf("softmax(%v, 0) = %v, want %v", x, pair[0], want)
		}
	}
}

func TestEveryByteProductIsExact(t *testing.T) {
	t.Log("ways to multiply bytes:", len(byteTiles()))
	random := rand.New(rand.NewPCG(3, 4))
	var product Matrix
	var rounded Rounded
	for trial := range 60 {
		rows, depth, cols := 1+random.IntN(14), 1+random.IntN(1+trial*trial/4), 1+random.IntN(140)
		// Whole numbers up to 127 round to themselves. The extremes come often, to find overflow.
		whole := func(most int) int { return min(most, max(-most, random.IntN(4*most)-2*most)) }
		a, columns := randomMatrix(random, rows, depth), make([]byte, cols*depth)
		for i := range rows {
			for k := range depth {
				a.Row(i)[k] = float32(whole(127))
			}
			a.Row(i)[random.IntN(depth)] = -127
		}
		for i := range columns {
			columns[i] = byte(whole(63))
		}
		scales, bias := randomMatrix(random, 1, cols).Row(0), randomMatrix(random, 1, cols).Row(0)
		b := NewQuantized(columns, scales, depth)
		rounded.Set(a, slices.Repeat([]float32{1}, depth), make([]float32, depth))
		for way, tile := range byteTiles() {
			b.tile = tile
			clear(rounded.sums)
			product.MulRounded(&rounded, b, bias)
			for i := range rows {
				for j, got := range product.Row(i) {
					sum := 0
					for k, x := range a.Row(i) {
						sum += int(x) * int(int8(columns[j*depth+k]))
					}
					if want := float32(float32(sum)*scales[j]) + bias[j]; got != want {
						t.Fatalf("way %d, %d×%d×%d: at %d, %d got %v, want %v", way, rows, depth, cols, i, j, got, want)
					}
				}
			}
		}
	}
}

// A row of one number is too short for the vector instructions.
func TestVectorInstructionsRoundAsPlainGo(t *testing.T) {
	row := randomMatrix(rand.New(rand.NewPCG(5, 6)), 1, 999).Row(0)
	Scale(row, 60)
	copy(row, []float32{0.125, 0.375, -0.625}) // Four times these are ties.
	gelu, rounded := slices.Clone(row), make([]int8, len(row))
	GELU(gelu)
	round(rounded, row, 4)
	for i, x := range row {
		one, whole := []float32{x}, []int8{0}
		round(whole, one, 4)
		if GELU(one); one[0] != gelu[i] || whole[0] != rounded[i] {
			t.Fatalf("%v gives %v and %d in a row, but %v and %d alone", x, gelu[i], rounded[i], one[0], whole[0])
		}
	}
}
