package corpus_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func Example() {
	c, err := corpus.Files("testdata/tea.csv").Load()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Name, "has", len(c.ESDs), "ESDs and", c.NumSteps(), "steps")
	fmt.Println(c.ESDs[0].ID, "starts with", c.ESDs[0].Steps[0].Text)
	// Output:
	// tea has 4 ESDs and 14 steps
	// ann starts with fill the kettle
}

func ExampleInput_Read() {
	export := `Respondent;Q1;Q2_1;Q2_2;Q2_3
R7;34;boil water;add tea;drink
R8;51;;;
`
	c, err := corpus.Input{TextColumn: "Q2"}.Read("survey.csv", strings.NewReader(export))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Table().Col("text"))
	fmt.Println(c.Notes)
	// Output:
	// [boil water add tea drink]
	// [skipped a write-up without steps [survey.csv: line 3]]
}

func ExampleCorpus_WithSeeds() {
	c, err := corpus.FromSlices([][]string{{"boil water", "pour"}, {"Boil water.", "drink"}})
	if err != nil {
		log.Fatal(err)
	}
	seeded, err := c.WithSeeds(map[string][]string{"heat": {"boil water"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", seeded.Table().Col("seed").Records())
	// Output: ["heat" "" "heat" ""]
}
