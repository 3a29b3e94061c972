package dispersion_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
)

func ExamplePrior_Update() {
	prior := dispersion.NewPrior(1, 10, 5)
	posterior := prior.Update(3, 30) // 3 inversions in 30 orderings
	fmt.Printf("expected inversions fall from %.2f to %.2f\n", prior.Mean, posterior.Mean)
	// Output: expected inversions fall from 0.55 to 0.21
}
