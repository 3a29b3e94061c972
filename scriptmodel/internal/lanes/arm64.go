//go:build arm64 && !purego

package lanes

import "golang.org/x/sys/cpu"

// Instructions names what multiplies on this processor, which decides the last
// bits of a product.
func Instructions() string { return "neon" }

func addTile(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int) {
	addTileNEON(&c[0], cStride, &a[0], aStride, &panel[0], depth)
}

func byteTiles() []byteTile {
	tiles := []byteTile{{byteTilePlain, tileCols}}
	if cpu.ARM64.HasASIMDDP {
		tiles = append(tiles, byteTile{byteTileDot, tileCols})
	}
	return tiles
}

func addTileNEON(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
func byteTileDot(sums []int32, stride int, a []int8, panels []byte, depth int)
