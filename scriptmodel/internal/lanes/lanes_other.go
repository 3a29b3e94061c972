//go:build !amd64

package lanes

func add(row, table []float32, rows []int32, scales []float32) { addPlain(row, table, rows, scales) }

func exp(row []float32) float32 { return expPlain(row) }
