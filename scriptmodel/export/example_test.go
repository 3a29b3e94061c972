package export_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

func Example() {
	tea, err := corpus.FromSlices([][]string{{"boil water", "pour"}, {"boil water", "pour"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := scriptmodel.NewResult(tea, scriptmodel.Grouping{System: "by position", Events: [][]int{{1, 2}, {1, 2}}})
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "tea")
	if err != nil {
		log.Fatal(err)
	}

	if err := export.Dir(result, dir); err != nil {
		log.Fatal(err)
	}
	chart, _ := os.ReadFile(filepath.Join(dir, "script.mmd"))
	fmt.Printf("%s", chart)
	// Output:
	// flowchart TD
	//     first(["start"])
	//     last(["end"])
	//     e1("1#46; boil water<br>100#37;")
	//     e2("2#46; pour<br>100#37;")
	//     e1 -->|"100%"| e2
	//     first -->|"100%"| e1
	//     e2 -->|"100%"| last
	//     style e1 color:#222222,stroke:#0072b2,fill:#e3eff7
	//     style e2 color:#222222,stroke:#0072b2,fill:#e3eff7
}
