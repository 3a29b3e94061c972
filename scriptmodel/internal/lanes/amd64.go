//go:build amd64 && !purego

package lanes

import "golang.org/x/sys/cpu"

// Instructions names what multiplies on this processor, which decides the last
// bits of a product.
func Instructions() string {
	if hasAVX2() {
		return "avx2"
	}
	return "plain"
}

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func addTile(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int) {
	if hasAVX2() {
		addTileAVX2(&c[0], cStride, &a[0], aStride, &panel[0], depth)
	} else {
		addTilePlain(c, cStride, a, aStride, panel, depth)
	}
}

func byteTiles() []byteTile {
	tiles := []byteTile{{byteTilePlain, tileCols}}
	if hasAVX2() {
		tiles = append(tiles, byteTile{byteTileAVX2, tileCols})
	}
	if cpu.X86.HasAVX512VNNI {
		tiles = append(tiles, byteTile{byteTileVNNI, widestByteTile})
	}
	return tiles
}

//go:noescape
func addTileAVX2(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)

//go:noescape
func byteTileAVX2(sums []int32, stride int, a []int8, panels []byte, depth int)

//go:noescape
func byteTileVNNI(sums []int32, stride int, a []int8, panels []byte, depth int)

//go:noescape
func addAVX2(row, table []float32, rows []int32, scales []float32)

//go:noescape
func expAVX2(row []float32) float32

// These do the start of a row, in whole vectors, for the functions that they are named for.

//go:noescape
func accumulateAVX2(row, other []float32)

//go:noescape
func geluAVX2(row []float32)

//go:noescape
func decayAVX2(row []float32, top, scale float32)

//go:noescape
func momentsAVX2(row []float32) (sum, squares float64)

//go:noescape
func normalizeAVX2(row, gain, bias []float32, mean, scale float32)

//go:noescape
func largestAVX2(row []float32) float32

//go:noescape
func roundAVX2(into []int8, row []float32, factor float32) int32

//go:noescape
func rescaleAVX2(row []float32, sums []int32, scales, bias []float32, excess int32, scale float32)
