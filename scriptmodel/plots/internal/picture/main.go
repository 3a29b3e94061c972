// Picture draws the README's script graph: a default fit of the coffee example.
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
	if len(os.Args) != 2 {
		log.Fatal("usage: picture FILE")
	}
	fit, err := scriptmodel.Fit(context.Background(), datasets.Coffee, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	if err := plots.Script(fit).Save(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
