package edit_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func ExampleApply() {
	t, _ := text.Read(&corpus.Corpus{ESDs: []corpus.ESD{
		{ID: "a", Steps: []corpus.Step{{Text: "boil water"}, {Text: "drink"}}},
		{ID: "b", Steps: []corpus.Step{{Text: "heat the kettle"}, {Text: "drink"}}},
	}}, text.ContentWords)
	s := script.Estimate(t, script.Labels{Events: []int{1, 3, 2, 3}, Priors: script.Priors{Word: 0.1}})
	s, made, _ := edit.Apply(s, []edit.Edit{{Kind: edit.Merge, Events: []edit.Event{{Number: 1}, {Number: 2}}}})
	fmt.Println(made[0].Outcome, s.Assigned)
	// Output: merged "boil water" and "heat the kettle" [1 2 1 2]
}
