package script_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func Example() {
	t := must(text.Read(&corpus.Corpus{ESDs: []corpus.ESD{
		{ID: "ann", Steps: []corpus.Step{{Text: "boil water"}, {Text: "drink tea"}}},
		{ID: "bob", Steps: []corpus.Step{{Text: "boil water"}, {Text: "not sure"}}},
	}}, text.ContentWords))
	events, _ := script.InOrder(t, []int{7, 3, 7, script.None})
	for _, e := range script.Estimate(t, script.Labels{Events: events, Priors: script.Priors{Word: 0.1}}).Events {
		fmt.Println(e.Name, e.ESDs)
	}
	// Output:
	// boil water 2
	// drink tea 1
}
