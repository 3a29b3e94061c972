package metrics_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A system takes paying and leaving for one event.
func Example() {
	gold := []string{"order", "pay", "leave", "order", "pay", "leave"}
	system := []int{1, 2, 2, 1, 2, 2}

	fmt.Printf("B-cubed %.2f\n", metrics.BCubedLabels(gold, system))
	purity, collocation := metrics.Purity(gold, system)
	fmt.Printf("purity %.2f, collocation %.2f\n", purity, collocation)
	// Output:
	// B-cubed {0.67 1.00 0.80}
	// purity 0.67, collocation 1.00
}
