package plural_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/plural"
)

func ExampleCount() {
	for n := range 3 {
		fmt.Println(plural.Count(n, "step"))
	}
	// Output:
	// 0 steps
	// 1 step
	// 2 steps
}
