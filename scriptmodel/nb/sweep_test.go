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
