package gibbs_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

func Example() {
	const boil, pour, drink = 0, 1, 2
	data := &gibbs.Data{Starts: []int{0}, NumWords: 3}
	for range 10 {
		for _, esd := range [][]int{{boil, pour, drink}, {boil, drink}} {
			for _, word := range esd {
				data.Steps = append(data.Steps, gibbs.Step{Words: []int{word}, Seed: gibbs.NoSeed})
			}
			data.Starts = append(data.Starts, len(data.Steps))
		}
	}
	chain := gibbs.NewMallows(data, gibbs.Model{
		EventTypes:  3,
		Realization: gibbs.Beta{Yes: 0.7, No: 0.1},
		Words:       gibbs.WordPrior{Symmetric: 0.01},
		Rho0:        1, Nu0: 3,
		Relabel: true,
	}, 1, 0)
	for range 100 {
		chain.Sweep()
	}
	fmt.Printf("%d %d\n", chain.Events()[:3], chain.Events()[3:5])
	// Output: [0 1 2] [0 2]
}
