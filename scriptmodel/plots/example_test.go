package plots_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func Example() {
	fit, err := scriptmodel.Fit(context.Background(), datasets.Coffee, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	figure := plots.Script(fit)
	figure.Title = "How people make coffee"
	svg, err := figure.SVG() // or figure.Save("coffee.pdf")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(svg, []byte(">How people make coffee</text>")))

	fmt.Println(plots.Bars(fit.Metrics(), "task", "F1").Err())
	// Output:
	// true
	// plots.Bars: there is no column "F1"; the columns are task, measure, precision, recall, f1, items, f1_low, f1_high
}
