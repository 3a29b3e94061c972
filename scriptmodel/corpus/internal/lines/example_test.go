package lines_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

func ExampleCell() {
	for _, step := range lines.Cell("1. boil 2 cups 2. pour", false).Steps {
		fmt.Println(step.Text)
	}
	// Output:
	// boil 2 cups
	// pour
}
