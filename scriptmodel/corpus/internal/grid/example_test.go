package grid_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func ExampleCSV() {
	rows, err := grid.CSV("id;text\n;\n1; boil water\n", ';').All()
	fmt.Println(rows[1].At, rows[1].Cells, err)
	// Output: line 3 [1 boil water] <nil>
}
