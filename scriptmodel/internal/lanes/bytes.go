package lanes

const (
	// The instructions multiply bytes in groups of four.
	group = 4
	// widestByteTile is the columns that AVX-512 takes at once.
	widestByteTile = 4 * tileCols
	// weightOffset makes weights positive, since amd64 multiplies unsigned bytes by
	// signed ones. They stay below 128, so that the sum of two products fits AVX2's 16
	// bits, and Arm can take them as signed.
	weightOffset = 64
)

// Quantized is the right-hand side of a product in bytes, which is several times
// as fast as one in float32, and exact but for the rounding of its two sides.
type Quantized struct {
	depth  int
	scales []float32
	// panels holds tileCols columns at a time, and of those, group rows at a time.
	panels []byte
	tile   byteTile
}

// A byteTile sets cols columns of tileRows rows of sums to the product of as many
// rows of a and the panels. Depth is a positive multiple of group.
type byteTile struct {
	mul  func(sums []int32, stride int, a []int8, panels []byte, depth int)
	cols int
}

// NewQuantized returns the matrix whose column j is scales[j] times the j-th run of
// depth signed bytes, each from -63 to 63.
func NewQuantized(columns []byte, scales []float32, depth int) *Quantized {
	tiles := byteTiles() // The last is the fastest.
	q := &Quantized{depth: roundUp(depth, group), scales: scales, tile: tiles[len(tiles)-1]}
	q.panels = make([]byte, q.depth*roundUp(len(scales), widestByteTile))
	for j := range scales {
		panel := q.panels[(j-j%tileCols)*q.depth+j%tileCols*group:]
		for k, weight := range columns[j*depth:][:depth] {
			panel[k&^(group-1)*tileCols+k&(group-1)] = weight + weightOffset
		}
	}
	return q
}

// Rounded is the left-hand side of a product in bytes. Each row has its own scale.
type Rounded struct {
	depth            int
	data             []int8
	scales, balanced []float32
	// totals holds the sum of each row, and sums is room for a product.
	totals, sums []int32
}

// Set makes r hold m, with the largest magnitude in each row as 127. Each column first
// gets a gain and a bias, so that a few large ones do not make the rounding coarse for all.
func (r *Rounded) Set(m *Matrix, gain, bias []float32) {
	r.depth = roundUp(m.cols, group)
	r.data = resize(r.data, roundUp(m.rows, tileRows)*r.depth)
	r.scales, r.totals = resize(r.scales, m.rows), resize(r.totals, m.rows)
	for i := range m.rows {
		r.balanced = append(r.balanced[:0], m.Row(i)...)
		normalize(r.balanced, gain, bias, 0, 1)
		r.scales[i] = max(largest(r.balanced), 1e-30) / 127
		r.totals[i] = round(r.data[i*r.depth:], r.balanced, 1/r.scales[i])
		clear(r.data[i*r.depth+m.cols : (i+1)*r.depth])
	}
}

// MulRounded resets m to a·b, with bias added to each row.
func (m *Matrix) MulRounded(a *Rounded, b *Quantized, bias []float32) {
	if a.depth != b.depth {
		panic("lanes: the shapes of a product do not match")
	}
	m.Reset(len(a.scales), len(b.scales))
	stride := roundUp(m.cols, widestByteTile)
	a.sums = resize(a.sums, roundUp(m.rows, tileRows)*stride)
	for j := 0; j < m.cols; j += b.tile.cols {
		for i := 0; i < m.rows; i += tileRows {
			b.tile.mul(a.sums[i*stride+j:], stride, a.data[i*a.depth:], b.panels[j*a.depth:], a.depth)
		}
	}
	for i, scale := range a.scales {
		rescale(m.Row(i), a.sums[i*stride:], b.scales, bias, weightOffset*a.totals[i], scale)
	}
}

func byteTilePlain(sums []int32, stride int, a []int8, panels []byte, depth int) {
	// One product in 64 bits serves two rows, whose sums keep to their own halves.
	for i := 0; i < tileRows; i += 2 {
		var pairs [tileCols]int64
		upper, lower := a[i*depth:], a[(i+1)*depth:]
		for k := 0; k < depth; k += group {
			both := func(k int) int64 { return int64(upper[k])<<32 + int64(lower[k]) }
			x0, x1, x2, x3 := both(k), both(k+1), both(k+2), both(k+3)
			w := (*[group * tileCols]byte)(panels[k*tileCols:])
			for j := range pairs {
				pairs[j] += x0*int64(w[4*j]) + x1*int64(w[4*j+1]) + x2*int64(w[4*j+2]) + x3*int64(w[4*j+3])
			}
		}
		for j, pair := range pairs {
			sums[i*stride+j], sums[(i+1)*stride+j] = int32((pair+1<<31)>>32), int32(pair)
		}
	}
}
