package scriptmodel_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func ExampleResult_Edit() {
	tea := &corpus.Corpus{ESDs: []corpus.ESD{
		{ID: "ann", Steps: []corpus.Step{{Text: "boil water"}, {Text: "drink"}}},
		{ID: "bo", Steps: []corpus.Step{{Text: "put the kettle on"}, {Text: "drink"}}},
	}}
	rough, _ := scriptmodel.NewResult(tea, scriptmodel.Grouping{Events: [][]int{{1, 3}, {2, 3}}})
	edited, _ := rough.Edit(scriptmodel.Merge("boil water", "put the kettle on"), scriptmodel.Rename("boil water", "heat"))
	fmt.Println(edited.Assignments().Col("name").Records())
	// Output: [heat drink heat drink]
}
