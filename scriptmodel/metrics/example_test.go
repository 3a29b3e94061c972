package metrics_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A system takes paying and leaving for one event.
func Example() {
	esd := []int{1, 1, 1, 2, 2, 2}
	gold := []string{"order", "pay", "leave", "order", "pay", "leave"}
	system := []int{1, 2, 2, 1, 2, 2}

	fmt.Printf("B-cubed    %.2f\n", metrics.BCubedLabels(gold, system))
	fmt.Printf("paraphrase %.2f\n", metrics.Paraphrase(gold, system))
	fmt.Printf("ordering   %.2f\n", metrics.Ordering(esd, gold, system, func(a, b int) bool { return a < b }))
	purity, collocation := metrics.Purity(gold, system)
	fmt.Printf("purity %.2f, collocation %.2f\n", purity, collocation)
	// Output:
	// B-cubed    {0.67 1.00 0.80}
	// paraphrase {0.43 1.00 0.60}
	// ordering   {1.00 0.67 0.80}
	// purity 0.67, collocation 1.00
}

func ExampleBinary() {
	gold := []bool{true, true, true, false}
	system := []bool{true, false, false, true}
	fmt.Printf("%.2f\n", metrics.Binary(gold, system))
	// Output: {0.50 0.33 0.40}
}
