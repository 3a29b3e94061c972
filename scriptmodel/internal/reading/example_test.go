package reading_test

import (
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

func Example() {
	c, err := reading.Load(&corpus.Corpus{ESDs: []corpus.ESD{{ID: "ann", Steps: []corpus.Step{
		{Text: "boil the water"},
		{Text: "tea in", Parse: &corpus.Parse{Predicate: []string{"add"}, Participants: []string{"tea"}}},
	}}}})
	if err != nil {
		log.Fatal(err)
	}
	parser := reading.NewParser(c)
	for _, step := range c.ESDs[0].Steps {
		parsed := reading.Parse(parser, &step)
		fmt.Println(parsed.Predicate, parsed.Mentions[0].Head)
	}
	// Output:
	// [boil] water
	// [add] tea
}
