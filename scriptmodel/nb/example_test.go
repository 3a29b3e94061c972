package nb_test

import (
	"os"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/nb"
)

func Example() {
	// A notebook needs none of this: it only keeps the example out of your store.
	dir := nb.Must(os.MkdirTemp("", "fits"))
	nb.Check(os.Setenv("SCRIPTMODEL_STORE", dir))
	defer nb.ClearStore()

	cfg := scriptmodel.Default()
	nb.Fit(datasets.Coffee, cfg.Until(100))
	nb.Fit(datasets.Coffee, cfg.Until(120)) // goes on from sweep 100
	nb.Show("Stored:", nb.Stored().Select([]string{"sweeps"}))
	// Output:
	// Stored:
	// sweeps
	// 120
	// 100
}

func ExampleProgress() {
	report := nb.Progress("scenarios")
	examples := datasets.Examples()
	for i, example := range examples {
		nb.Must(example.Load())
		report(i+1, len(examples))
	}
}
