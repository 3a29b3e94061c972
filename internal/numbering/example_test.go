package numbering_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/numbering"
)

func ExampleAll() {
	fmt.Println(numbering.All([]string{"boil", "pour", "boil", "stir"}))
	// Output: [0 1 0 2] [boil pour stir]
}

func ExampleGroups() {
	steps := []string{"boil", "pour", "boil", "stir"}
	fmt.Println(numbering.Distinct(steps), numbering.Groups(steps))
	// Output: [boil pour stir] [[0 2] [1] [3]]
}
