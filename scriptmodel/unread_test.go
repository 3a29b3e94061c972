package scriptmodel_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestASettingIsCalledUnreadOnlyIfItChangesNothing(t *testing.T) {
	changes := map[string]string{
		"participant-types": "7", "alpha-plus": "50", "alpha-minus": "50", "beta-plus": "50", "beta-minus": "50", "repeat-minus": "0.01",
		"rho0": "9", "nu0": "500", "gamma": "5", "delta": "5", "k-eta": "50", "k-xi": "50", "prior-update": "component",
	}
	coffee, err := datasets.Coffee.Load()
	if err != nil {
		t.Fatal(err)
	}
	fit := func(cfg scriptmodel.Config) (tables [][][]string, notes []string) {
		r, err := scriptmodel.Fit(t.Context(), coffee.Head(4), cfg)
		if err != nil {
			t.Fatal(err)
		}
		return [][][]string{r.Assignments().Records(), r.Events().Records(), r.Trace().Records(), r.TopWords(3).Records()}, r.Notes()
	}
	for _, base := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		for _, flipped := range []bool{false, true} {
			base.Chains, base.Iterations, base.BurnIn = 1, 12, 2
			base.NoGMM, base.NoCovar = base.NoGMM != flipped, base.NoCovar != flipped
			plain, _ := fit(base)
			for name, value := range changes {
				cfg, _ := base.With(name, value)
				tables, notes := fit(cfg)
				noted := slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, name+" has no effect") })
				if same := reflect.DeepEqual(tables, plain); same == cfg.Reads(name) || same != noted {
					t.Errorf("%s: the same fit is %v, Reads is %v and noted is %v, from\n%#v", name, same, cfg.Reads(name), noted, base)
				}
			}
		}
	}
}
