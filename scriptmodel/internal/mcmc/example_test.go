package mcmc_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

func Example() {
	normal := func(x float64) float64 { return -x * x / 2 }
	chains := make([][]float64, 4)
	for c := range chains {
		rng, x := rand.New(rand.NewPCG(1, uint64(c))), 0.0
		for range 1000 {
			x = mcmc.Slice(rng, normal, x, 1)
			chains[c] = append(chains[c], x)
		}
	}
	fmt.Printf("R-hat %.2f, enough draws: %v\n", mcmc.RHat(chains), mcmc.BulkESS(chains) > 400)
	// Output: R-hat 1.00, enough draws: true
}
