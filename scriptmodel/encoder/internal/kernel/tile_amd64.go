//go:build !purego

package kernel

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

//go:noescape
func addTileAVX2(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
