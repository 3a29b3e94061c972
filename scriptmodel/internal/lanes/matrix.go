// Package lanes is the arithmetic in which a fit spends its time, on the processor's
// vector instructions: a transformer's matrix products in float32 and in bytes, the
// functions of a row, and the weights from which a Markov chain draws.
//
// Each number of a product is summed in one order, from its own row alone. So a
// row's result does not depend on the rows that are multiplied with it.
package lanes

import "slices"

const (
	// A tile of 6 by 16 sums fills 12 of AVX2's 16 registers, or 24 of NEON's 32.
	tileRows, tileCols = 6, 16
	// depthBlock keeps a panel's block, 24 KiB, in the first-level cache.
	depthBlock = 384
)

// A Matrix holds its rows one after another. Its storage is padded to whole
// tiles, so that a product has no edge cases.
type Matrix struct {
	rows, cols, stride int
	data               []float32
}

// Reset gives m a shape, reusing its storage. Its numbers are unspecified.
func (m *Matrix) Reset(rows, cols int) {
	m.rows, m.cols, m.stride = rows, cols, roundUp(cols, tileCols)
	// A view may start at any row, so a tile may reach this far past the last.
	m.data = resize(m.data, (rows+tileRows-1)*m.stride)
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, cols int) { return m.rows, m.cols }

// Row returns row i, which shares m's storage.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.cols] }

// View returns a block of m that shares its storage. It must not be Reset.
func (m *Matrix) View(row, col, rows, cols int) *Matrix {
	return &Matrix{rows, cols, m.stride, m.data[row*m.stride+col:]}
}

// Mean returns the mean of the rows from one up to another.
func (m *Matrix) Mean(from, to int) []float32 {
	sum := slices.Clone(m.Row(from))
	for i := from + 1; i < to; i++ {
		Accumulate(sum, m.Row(i))
	}
	Scale(sum, 1/float32(to-from))
	return sum
}

// Packed is the right-hand side of a product, in panels of tileCols columns.
type Packed struct {
	depth, cols int
	data        []float32
}

func (p *Packed) reset(depth, cols int) {
	p.depth, p.cols = depth, cols
	p.data = resize(p.data, depth*roundUp(cols, tileCols))
	clear(p.data[depth*(cols-cols%tileCols):])
}

// Set makes p hold m.
func (p *Packed) Set(m *Matrix) {
	p.reset(m.rows, m.cols)
	for k := range m.rows {
		row := m.Row(k)
		for j := 0; j < m.cols; j += tileCols {
			copy(p.data[j*p.depth+k*tileCols:][:tileCols], row[j:])
		}
	}
}

// SetTransposed makes p hold the transpose of m.
func (p *Packed) SetTransposed(m *Matrix) {
	p.reset(m.cols, m.rows)
	for j := range m.rows {
		column := p.data[(j-j%tileCols)*p.depth+j%tileCols:]
		for k, x := range m.Row(j) {
			column[k*tileCols] = x
		}
	}
}

// Mul resets m to a·b, with bias added to each row. The bias may be nil.
func (m *Matrix) Mul(a *Matrix, b *Packed, bias []float32) { m.mul(a, b, bias, addTile) }

// A tileFunc adds to a tile of c the product of depth columns of a and depth
// rows of a panel. Strides count numbers, and depth is at least 1.
type tileFunc func(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int)

func (m *Matrix) mul(a *Matrix, b *Packed, bias []float32, add tileFunc) {
	if a.cols != b.depth {
		panic("lanes: the shapes of a product do not match")
	}
	m.Reset(a.rows, b.cols)
	for i := range roundUp(m.rows, tileRows) {
		row := m.data[i*m.stride:][:m.stride]
		clear(row[copy(row, bias):])
	}
	for k := 0; k < b.depth; k += depthBlock {
		depth := min(depthBlock, b.depth-k)
		for j := 0; j < b.cols; j += tileCols {
			panel := b.data[j*b.depth+k*tileCols:][:depth*tileCols]
			for i := 0; i < m.rows; i += tileRows {
				// Slicing to the last number touched checks the assembly's bounds.
				c := m.data[i*m.stride+j:][:(tileRows-1)*m.stride+tileCols]
				left := a.data[i*a.stride+k:][:(tileRows-1)*a.stride+depth]
				add(c, m.stride, left, a.stride, panel, depth)
			}
		}
	}
}

// addTilePlain is the tileFunc of any processor.
func addTilePlain(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int) {
	for i := range tileRows {
		row := a[i*aStride:][:depth]
		for j := 0; j < tileCols; j += 8 {
			out := c[i*cStride+j:][:8]
			s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
			for k, x := range row {
				b := (*[8]float32)(panel[k*tileCols+j:])
				s0, s1, s2, s3 = s0+x*b[0], s1+x*b[1], s2+x*b[2], s3+x*b[3]
				s4, s5, s6, s7 = s4+x*b[4], s5+x*b[5], s6+x*b[6], s7+x*b[7]
			}
			out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
		}
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func resize[T any](data []T, n int) []T { return slices.Grow(data[:0], n)[:n] }
