package baselines_test

import (
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func ExampleR10() {
	tea, err := corpus.FromSlices([][]string{
		{"boil water", "buy lemons", "drink the tea"},
		{"boil the water", "purchase a lemon", "drink tea"},
		{"boil some water", "drink your tea", "sing"},
	})
	if err != nil {
		log.Fatal(err)
	}
	script, err := baselines.R10(tea)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(script.Assignments().Col("event"), script.Before(1, 3))
	// Output: [1 2 3 1 2 3 1 3 0] true
}
