package scriptmodel_test

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestAnUnfinishedModelSaysSoHoweverItWasSaved(t *testing.T) {
	for _, cfg := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		s, err := scriptmodel.NewSampler(datasets.Coffee, cfg)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := s.Run(ctx, 5000, func(scriptmodel.Progress) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		path, want := filepath.Join(t.TempDir(), "model"), s.Result()
		for _, save := range []func(string) error{s.Save, want.Save} {
			if err := save(path); err != nil {
				t.Fatal(err)
			}
			got, err := scriptmodel.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got.Assignments().Records(), want.Assignments().Records()) || got.Until() != 5000 {
				t.Errorf("the loaded model, of %d sweeps to come, is not the sampler's", got.Until())
			}
			labelled, err := got.Label(datasets.Coffee)
			if err != nil {
				t.Fatal(err)
			}
			for _, said := range [][]string{{got.String()}, got.Notes(), labelled.Notes()} {
				if text := strings.Join(said, "\n"); !strings.Contains(strings.ToLower(text), "unfinished") {
					t.Errorf("no word of it in %q", text)
				}
			}
		}
		if err := s.Run(t.Context(), s.Sweeps()+1, nil); err != nil || strings.Contains(strings.Join(s.Result().Notes(), ""), "unfinished") {
			t.Errorf("a finished fit: %v, %q", err, s.Result().Notes())
		}
	}
}

func TestOnlyAResumedResultIsAdopted(t *testing.T) {
	cfg := briefPreset("default")
	earlier, s := fit(t, someCoffee(), cfg), surely(scriptmodel.NewSampler(someCoffee(), cfg))
	_, err := s.Adopt(earlier)
	wantError(t, err, "Resume")
	if err := s.Resume(earlier); err != nil {
		t.Fatal(err)
	}
	wantSame(t, "the adopted result", shown(surely(s.Adopt(earlier))), shown(earlier))
}
