package nb

import (
	"os"
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

func TestSweepStoresItsScoresUntilTheStoreIsCleared(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	plan := sweep.Plan{Scenarios: map[string]corpus.Source{"coffee": small()}, Base: quick(), Seeds: []uint64{1, 2}}
	if got, want := Sweep(plan), Must(sweep.Run(t.Context(), plan, sweep.Options{})); !reflect.DeepEqual(got.Records(), want.Records()) {
		t.Errorf("got %v, want %v", got, want)
	}
	stored := func() int { return len(Must(os.ReadDir(scoresDir(Must(openStore()))))) }
	if stored() != 2 {
		t.Errorf("%d scores are stored, want 2", stored())
	}
	if ClearStore(); stored() != 0 {
		t.Errorf("%d scores are left", stored())
	}
}

func ExampleSweep() {
	Check(os.Setenv(storeVariable, Must(os.MkdirTemp("", "fits")))) // A notebook needs no store of its own.
	defer ClearStore()
	Sweep(sweep.Plan{
		Scenarios: map[string]corpus.Source{"coffee": small()},
		Axes:      []sweep.Axis{sweep.Values("chains", 0, 100)},
	})
	// Output:
	// Warning: 1 fit failed: setting Chains is 0: it must be between 1 and 64 (at chains=0)
	// Warning: 1 fit failed: setting Chains is 100: it must be between 1 and 64 (at chains=100)
}
