package text_test

import (
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func Example() {
	t, err := text.Read(&corpus.Corpus{ESDs: []corpus.ESD{{ID: "ann", Steps: []corpus.Step{
		{Text: "boil the water"},
		{Text: "tea in", Parse: &corpus.Parse{Predicate: []string{"add"}, Participants: []string{"tea"}}},
	}}}}, text.Predicates)
	if err != nil {
		log.Fatal(err)
	}
	for at := range t.All() {
		fmt.Println(at.Position, t.Words(at.Index), t.Steps[at.Index].Mentions[0].Head)
	}
	// Output:
	// 1 [boil] water
	// 2 [add] tea
}
