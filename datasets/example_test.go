package datasets_test

import (
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
)

func ExampleExample() {
	coffee, err := datasets.Coffee.Load()
	if err != nil {
		log.Fatal(err)
	}
	step := coffee.ESDs[0].Steps[1]
	fmt.Println(coffee.Name, "has", len(coffee.ESDs), "ESDs")
	fmt.Printf("%q is %q with %v\n", step.Text, step.Gold, step.GoldMentions)
	fmt.Println(coffee.Origin)
	// Output:
	// making coffee has 25 ESDs
	// "put a filter in the machine" is "insert filter" with [{filter filter} {machine machine}]
	// bundled example, model-written and model-labelled: scores on it are no evidence
}
