package experiments_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/experiments"
)

func ExampleStudy_Run() {
	items, err := experiments.OnExamples().Run(context.Background(), "table-6.1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(items[0].Title, "from", items[0].Data)
	for _, row := range items[0].Table.Records() {
		if row[1] == "food" {
			fmt.Println(row)
		}
	}
	// Output:
	// Table 6.1: covariance of participant words from WordNet 3.0
	// [ours food 6 0 0 0 0 1 0 0]
	// [published food 13 0 3 0 3 3 3 2]
}

func ExampleDrawPairs() {
	result, err := baselines.R10(datasets.Coffee)
	if err != nil {
		log.Fatal(err)
	}
	pairs, err := experiments.DrawPairs(result, 30, 1)
	if err != nil {
		log.Fatal(err)
	}
	scores, err := experiments.ScorePairs(result, pairs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores.Col("task"), scores.Col("pairs"))
	// Output: [paraphrase ordering] [60 60]
}
