package infer_test

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
)

func Example() {
	const boil, pour, drink = 0, 1, 2
	model := infer.New(infer.Data{
		Steps:  slices.Repeat([][]infer.Step{{{boil}, {pour}, {drink}}}, 10),
		Labels: slices.Repeat([][]int{{1, 2, 3}}, 10),
		Order:  []int{1, 2, 3},
		Words:  3,
	})
	// The second step is known by its place alone.
	fmt.Println(model.Infer([]infer.Step{{boil}, {infer.Unknown}, {drink}}).Labels)
	// Output: [1 2 3]
}
