package english_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

func Example() {
	steps := []string{"Put the pasta into boiling water.", "When the timers ring, turn off the gas stove"}
	parser := english.NewParser(steps)
	for _, text := range steps {
		step := parser.Parse(text)
		fmt.Println(step.Verb, step.Predicate)
		for _, m := range step.Mentions {
			fmt.Printf("  %+v\n", m)
		}
	}
	// Output:
	// put [put into]
	//   {Head:pasta Preposition: Verb:put Subject:false}
	//   {Head:water Preposition:into Verb:put Subject:false}
	// turn [ring turn off]
	//   {Head:timer Preposition: Verb:ring Subject:true}
	//   {Head:stove Preposition: Verb:turn Subject:false}
}
