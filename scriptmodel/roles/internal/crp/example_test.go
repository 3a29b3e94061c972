package crp_test

import (
	"context"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
)

// "He broke the vase" and "The vase was broken": the object and the passive
// subject have one filler and never meet, so they are one role.
func Example() {
	const he, vase = 0, 1
	verb := crp.Verb{Uses: 2, Keys: []crp.Key{
		{Name: "0", Arguments: []crp.Argument{{Use: 0, Filler: he}}},
		{Name: "1", Arguments: []crp.Argument{{Use: 0, Filler: vase}}},
		{Name: "2", Arguments: []crp.Argument{{Use: 1, Filler: vase}}},
	}}
	m := crp.Model{Alpha: 1, Beta: 0.1, Base: []float64{0.5, 0.5}, Stop: 1, Go: 1e-10, Power: 1}
	fmt.Println(m.Search(context.Background(), []crp.Verb{verb}, nil, 1))
	// Output: [[0 1 1]] <nil>
}
