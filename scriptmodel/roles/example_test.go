package roles_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

func Example() {
	fit, err := roles.Fit(context.Background(), datasets.Alternations, roles.Default())
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range fit.Pairs(1).Select([]string{"key", "other", "example", "other_example"}).Records()[1] {
		fmt.Println(cell)
	}
	// Output:
	// iobj
	// obl_to
	// We gave the [driver] a tip .
	// I gave my ticket to the [driver] .
}
