// Picture draws the README's script graph: a default fit of a bundled example.
package main

import (
	"context"
	"log"
	"os"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: picture EXAMPLE FILE")
	}
	fit, err := scriptmodel.Fit(context.Background(), datasets.Example(os.Args[1]), scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	if err := plots.Script(fit).Save(os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
