//go:build !purego

package kernel

// Instructions names what multiplies on this processor, which decides the last
// bits of a product.
func Instructions() string { return "neon" }

func addTile(c []float32, cStride int, a []float32, aStride int, panel []float32, depth int) {
	addTileNEON(&c[0], cStride, &a[0], aStride, &panel[0], depth)
}

//go:noescape
func addTileNEON(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
