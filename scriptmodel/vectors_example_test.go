package scriptmodel_test

import (
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func ExampleWithVectors() {
	story, err := corpus.FromSlices([][]string{{"Peel and chop the onions, then fry them."}})
	if err != nil {
		log.Fatal(err)
	}
	_, err = scriptmodel.WithVectors(story, [][]float32{{0.5, 0.5}})
	fmt.Println(err)

	steps, err := scriptmodel.WithVectors(story, [][]float32{{0.9, 0.1}, {0.8, 0.2}, {0.1, 0.9}})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps.ESDs[0].Steps {
		fmt.Println(step.Vector, step.Text)
	}
	// Output:
	// there are vectors for 1 of 3 steps, so row 2 is missing: give a row for each step, in the order of assignments.csv
	// [0.9 0.1] Peel
	// [0.8 0.2] and chop the onions,
	// [0.1 0.9] then fry them.
}
