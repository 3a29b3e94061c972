package scriptmodel_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestEveryFieldIsASettingThatReadsBack(t *testing.T) {
	fields, settings := reflect.VisibleFields(reflect.TypeFor[scriptmodel.Config]()), scriptmodel.Settings()
	if len(fields) != len(settings) {
		t.Fatalf("%d settings for %d fields", len(settings), len(fields))
	}
	var rebuilt scriptmodel.Config
	want := with(scriptmodel.Default(), "event-types=7 participant-types=9 no-gmm=true fixed-participants=true workers=3 gamma=0.1234567890123 seed=18446744073709551615")
	for i, setting := range settings {
		if !strings.EqualFold(strings.ReplaceAll(setting.Name, "-", ""), fields[i].Name) || setting.Help == "" ||
			setting.Bool != (fields[i].Type.Kind() == reflect.Bool) {
			t.Errorf("%+v does not describe the field %s", setting, fields[i].Name)
		}
		rebuilt = surely(rebuilt.With(setting.Name, want.Get(setting.Name)))
	}
	if rebuilt != want {
		t.Errorf("got %+v, want %+v", rebuilt, want)
	}
}

func TestImpossibleSettingsAreNamed(t *testing.T) {
	impossible := map[string]string{
		"event-types": "-1 251", "participant-types": "-1 1001", "chains": "0 65", "iterations": "-1 100000001",
		"burn-in": "-1", "workers": "-1", "moves": "fast", "prior-update": "exact",
		"rho0": "0 21 NaN", "regularization": "-0.1 11 NaN", "repeat-plus": "-1 1e-07 NaN +Inf",
	}
	for name := range strings.FieldsSeq("alpha-plus alpha-minus beta-plus beta-minus repeat-minus nu0 gamma delta k-eta k-xi") {
		impossible[name] = "0 -1 1e+07 NaN +Inf"
	}
	c := steeredTea()
	for name, values := range impossible {
		for value := range strings.FieldsSeq(values) {
			_, err := scriptmodel.Fit(t.Context(), c, with(scriptmodel.Default(), name+"="+value))
			wantError(t, err, "setting "+name+" is "+value, "must be")
		}
	}
}

func TestSettingsThatClashAreNamed(t *testing.T) {
	c := writeUps("pour the water from the kettle into the cup; wait; drink the tea")
	for cause, cfg := range map[string]scriptmodel.Config{
		"start from scriptmodel.Default()":               {},
		"repeat-plus must be 0":                          with(scriptmodel.Thesis(), "repeat-plus=1"),
		"moves is thesis":                                with(scriptmodel.Default(), "moves=thesis"),
		`event-types is 2, but write-up "1" has 3 steps`: with(scriptmodel.Thesis(), "event-types=2"),
		"participant-types is 2, but step 1 of write-up": with(scriptmodel.Thesis(), "participant-types=2"),
		"participant-types is 3, but fixed-participan":   with(scriptmodel.Thesis(), "participant-types=3 fixed-participants=true"),
	} {
		_, err := scriptmodel.NewSampler(c, cfg)
		wantError(t, err, cause)
	}
}

func TestMalformedSettingsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"chains", "2.5", "a whole number"}, {"seed", "-1", "from 0"}, {"gamma", "0,1", "a number"},
		{"no-gmm", "maybe", "true or false"}, {"chain", "2", "no setting"},
	} {
		cfg, err := scriptmodel.Default().With(c[0], c[1])
		wantError(t, err, c[0], c[2])
		if cfg != scriptmodel.Default() {
			t.Errorf("a refused %s changed the settings", c[0])
		}
	}
	_, err := scriptmodel.Preset("best")
	wantError(t, err, `"best"`, "default or thesis")
}

func TestExtremePriorsGiveFiniteNumbers(t *testing.T) {
	changes := []string{"rho0=1e-6", "rho0=20", "rho0=20 nu0=1e6", "rho0=1e-6 nu0=1e6", "regularization=10 iterations=620 event-types=6"}
	var allLow, allHigh string
	for name := range strings.FieldsSeq("alpha-plus alpha-minus beta-plus beta-minus repeat-minus nu0 gamma delta k-eta k-xi") {
		changes = append(changes, name+"=1e-6", name+"=1e6")
		allLow, allHigh = allLow+" "+name+"=1e-6", allHigh+" "+name+"=1e6"
	}
	changes = append(changes, allLow, allHigh, allLow+" no-covar=true", allLow+" no-covar=false", allHigh+" no-covar=false")
	c := steeredTea()
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		for _, change := range changes {
			t.Run(change, func(t *testing.T) {
				r := fit(t, c, with(cfg.Until(12), change))
				checkTables(t, r)
				if l := surely(r.Label(c)); !(l.PerWord() < 0) || math.IsInf(l.PerWord(), 0) {
					t.Errorf("the likelihood is %v", l.PerWord())
				}
				if _, err := r.Generate(3, 1); err != nil {
					t.Error(err)
				}
			})
		}
	})
}
