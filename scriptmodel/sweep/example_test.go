package sweep_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

func Example() {
	plan := sweep.Plan{
		Scenarios: map[string]corpus.Source{"coffee": datasets.Coffee},
		Base:      scriptmodel.Default().Until(5),
		Axes:      []sweep.Axis{sweep.Values("event-types", 15, 25)},
		Seeds:     []uint64{1, 2},
	}
	fits, err := sweep.Run(context.Background(), plan, sweep.Options{})
	if err != nil {
		log.Fatal(err)
	}
	summary := sweep.Summary(fits, "events_f1", "event-types")
	fmt.Println(fits.Nrow(), "fits,", summary.Nrow(), "points:", summary.Names())
	// Output: 4 fits, 2 points: [event-types mean sd seeds]
}
