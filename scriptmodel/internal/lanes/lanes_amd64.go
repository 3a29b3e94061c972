package lanes

import "golang.org/x/sys/cpu"

func add(row, table []float32, rows []int32, scales []float32) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		addAVX2(row, table, rows, scales)
	} else {
		addPlain(row, table, rows, scales)
	}
}

func exp(row []float32) float32 {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return expAVX2(row)
	}
	return expPlain(row)
}

//go:noescape
func addAVX2(row, table []float32, rows []int32, scales []float32)

//go:noescape
func expAVX2(row []float32) float32
