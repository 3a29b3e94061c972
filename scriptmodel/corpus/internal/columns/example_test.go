package columns_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

func ExampleTable_Plan() {
	t := columns.New(message.Line(1), []string{"Worker", "Step 2", "Step 1"}, []grid.Row{{Cells: []string{"ann", "pour", "boil"}}})
	plan, err := t.Plan(columns.Want{})
	fmt.Println(plan.ESD, plan.Steps, err)
	// Output: 0 [2 1] <nil>
}
