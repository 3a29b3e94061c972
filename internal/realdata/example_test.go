package realdata_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/realdata"
)

func ExampleDevelopment() {
	for _, scenario := range realdata.Development() {
		fmt.Println(scenario)
	}
	// Output:
	// baking a cake
	// borrowing a book from the library
	// flying in an airplane
	// planting a tree
	// riding on a bus
}
