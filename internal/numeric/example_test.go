package numeric_test

import (
	"fmt"
	"math"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

func Example() {
	fmt.Printf("%.2f\n", numeric.Logistic(numeric.Logit(0.25)))
	fmt.Printf("%.0f\n", math.Exp(numeric.LogRising(2, 3)))
	// Output:
	// 0.25
	// 24
}

func ExampleTable() {
	rows := numeric.Table[int](2, 3)
	rows[0] = append(rows[0], 7)
	fmt.Println(rows)
	// Output: [[0 0 0 7] [0 0 0]]
}
