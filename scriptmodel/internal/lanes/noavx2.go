//go:build purego || !amd64

package lanes

func hasAVX2() bool { return false }

// Without AVX2 these are given empty rows, or are not called.

func addAVX2(_, _ []float32, _ []int32, _ []float32)                         {}
func expAVX2([]float32) float32                                              { return 0 }
func accumulateAVX2(_, _ []float32)                                          {}
func geluAVX2([]float32)                                                     {}
func decayAVX2(_ []float32, _, _ float32)                                    {}
func momentsAVX2([]float32) (sum, squares float64)                           { return 0, 0 }
func normalizeAVX2(_, _, _ []float32, _, _ float32)                          {}
func largestAVX2([]float32) float32                                          { return 0 }
func roundAVX2([]int8, []float32, float32) int32                             { return 0 }
func rescaleAVX2(_ []float32, _ []int32, _, _ []float32, _ int32, _ float32) {}
