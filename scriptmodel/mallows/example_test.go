package mallows_test

import (
	"fmt"
	"log"
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/mallows"
)

func Example() {
	order := []int{1, 2, 0, 3} // item 0 comes two places late
	counts, err := mallows.Inversions(order)
	if err != nil {
		log.Fatal(err)
	}
	model := mallows.Model{Rho: []float64{0.5, 1, 2}}
	fmt.Printf("%v has probability %.3f\n", counts, math.Exp(model.LogProb(order)))
	// Output: [2 0 0] has probability 0.098
}
