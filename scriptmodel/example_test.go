package scriptmodel_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func Example() {
	writeUps, err := corpus.FromSlices(slices.Repeat([][]string{
		{"boil the water", "add brown sugar", "drink the tea"},
		{"boil some water", "drink the tea"},
		{"boil the water", "drink your tea"},
	}, 10))
	if err != nil {
		log.Fatal(err)
	}
	fit, err := scriptmodel.Fit(context.Background(), writeUps, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range fit.Events().Maps() {
		fmt.Printf("%d. %s (%d steps)\n", event["event"], event["name"], event["steps"])
	}
	// Output:
	// 1. boil the water (30 steps)
	// 2. add brown sugar (10 steps)
	// 3. drink the tea (30 steps)
}

func ExampleConfig_With() {
	cfg, err := scriptmodel.Thesis().With("rho0", "25")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%#v\n", cfg)
	fmt.Println(cfg.Validate())
	// Output:
	// cfg := scriptmodel.Thesis()
	// cfg.Rho0 = 25
	// setting rho0 is 25: it must be between 0.000001 and 20
}

// A saved fit goes on as if it had never stopped.
func ExampleResult_Sampler() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(dir, "coffee.scriptmodel")

	fit, err := scriptmodel.Fit(ctx, datasets.Coffee, scriptmodel.Thesis().Until(10))
	if err != nil {
		log.Fatal(err)
	}
	if err := fit.Save(path); err != nil {
		log.Fatal(err)
	}

	loaded, err := scriptmodel.Load(path)
	if err != nil {
		log.Fatal(err)
	}
	sampler, err := loaded.Sampler()
	if err != nil {
		log.Fatal(err)
	}
	if err := sampler.Run(ctx, 25, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println("from sweep", loaded.Sweeps(), "to sweep", sampler.Result().Sweeps())
	// Output: from sweep 10 to sweep 25
}

func ExampleParse() {
	writeUps, err := corpus.FromSlices([][]string{{"Put the pasta into boiling water"}})
	if err != nil {
		log.Fatal(err)
	}
	parses, err := scriptmodel.Parse(writeUps)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(parses.Col("predicate"), parses.Col("participants"))
	// Output: [put into] [pasta water]
}

// Another system's labels get the same tables as a fit.
func ExampleNewResult() {
	writeUps, err := corpus.FromSlices([][]string{{"boil water", "get a cup"}, {"get a mug", "heat water"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := scriptmodel.NewResult(writeUps, scriptmodel.Grouping{Events: [][]int{{1, 2}, {2, 1}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range result.Inversions().Records() {
		fmt.Println(row)
	}
	// Output:
	// [esd event inversions name]
	// [1 1 0 boil water]
	// [1 2 0 get a cup]
	// [2 1 1 boil water]
	// [2 2 0 get a cup]
}
