package cluster_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
)

func Example() {
	// The draws number the events differently, and one misplaces the third step.
	draws := [][]uint8{
		{0, 0, 0, 1, 1},
		{7, 7, 7, 2, 2},
		{1, 1, 0, 0, 0},
		{4, 4, 4, 3, 3},
	}
	confidence, _ := cluster.Support(draws, []int{1, 1, 1, 2, 2})
	fmt.Printf("%.2f\n", confidence)
	// Output:
	// [0.92 0.92 0.83 1.00 1.00]
}
