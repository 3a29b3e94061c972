package nb

import (
	"os"
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

func TestFitRolesGoesThroughTheStore(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	same := func(got, want *roles.Result) bool {
		return reflect.DeepEqual(got.Arguments().Records(), want.Arguments().Records())
	}
	plain := Must(roles.Fit(t.Context(), datasets.Alternations, roles.Default()))
	if !same(FitRoles(datasets.Alternations, roles.Default()), plain) {
		t.Error("the result is not that of a plain fit")
	}
	stored := Must(Must(openStore()).List())[0].Path

	// Another fit in the entry's place shows that the entry is read.
	other := FitRoles(datasets.Alternations, roles.Slides())
	Check(other.Save(stored))
	if same(other, plain) || !same(FitRoles(datasets.Alternations, roles.Default()), other) {
		t.Error("the stored fit was not used")
	}

	Check(os.WriteFile(stored, []byte("damaged"), 0o666))
	if !same(FitRoles(datasets.Alternations, roles.Default()), plain) || !same(Must(roles.Load(stored)), plain) {
		t.Error("a damaged entry was not made again")
	}
	if FitRoles(datasets.PredictedAlternations, roles.Default()); Stored().Nrow() != 3 {
		t.Errorf("%d entries for 3 different fits", Stored().Nrow())
	}
}
