//go:build purego || !(amd64 || arm64)

package lanes

// Instructions names what multiplies on this processor, which decides the last
// bits of a product.
func Instructions() string { return "plain" }

func addTile(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int) {
	addTilePlain(c, cStride, a, aStride, panel, depth)
}

func byteTiles() []byteTile { return []byteTile{{byteTilePlain, tileCols}} }
