package scriptmodel_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// forBothPresets runs a test with each preset, cut down to a few short chains.
func forBothPresets(t *testing.T, test func(t *testing.T, cfg scriptmodel.Config)) {
	for _, name := range []string{"default", "thesis"} {
		t.Run(name, func(t *testing.T) { test(t, briefPreset(name)) })
	}
}

func briefPreset(name string) scriptmodel.Config {
	cfg := surely(scriptmodel.Preset(name))
	cfg.Chains, cfg.Iterations, cfg.BurnIn = 2, 30, 8
	return cfg
}

// with changes the settings that are given as "name=value name=value".
func with(cfg scriptmodel.Config, changes string) scriptmodel.Config {
	for change := range strings.FieldsSeq(changes) {
		name, value, _ := strings.Cut(change, "=")
		cfg = surely(cfg.With(name, value))
	}
	return cfg
}

func fit(t testing.TB, src corpus.Source, cfg scriptmodel.Config) *scriptmodel.Result {
	t.Helper()
	r, err := scriptmodel.Fit(t.Context(), src, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func someCoffee() *corpus.Corpus { return surely(datasets.Coffee.Load()).Head(6) }

// steeredTea has an example of a named event.
func steeredTea() *corpus.Corpus {
	c := writeUps(
		"boil the water; get a cup; pour the water; drink the tea",
		"get a cup; boil some water; pour it into the cup; add sugar; drink the tea",
		"heat the kettle; take a mug; pour the water; sip the tea",
	)
	return surely(c.WithSeeds(map[string][]string{"HEAT": {"boil the water", "heat the kettle"}}))
}

func tablesOf(r *scriptmodel.Result) map[string]dataframe.DataFrame {
	return map[string]dataframe.DataFrame{
		"Agreement": r.Agreement(), "Assignments": r.Assignments(), "Cast": r.Cast(), "CoAssignment": r.CoAssignment(),
		"Diagnostics": r.Diagnostics(), "Events": r.Events(), "Inversions": r.Inversions(), "Metrics": r.Metrics(),
		"Participants": r.Participants(), "ParticipantTypes": r.ParticipantTypes(), "Precedence": r.Precedence(), "Arrows": r.Arrows(),
		"TopWords": r.TopWords(5), "Trace": r.Trace(), "Confusion": r.Confusion(), "GoldScores": r.GoldScores(), "Mistakes": r.Mistakes(),
		"WriteUps": r.WriteUps(), "Variants": r.Variants(), "Paths": r.Paths(),
		"Review": r.Review(5), "ReviewPairs": r.ReviewPairs(5),
	}
}

// shown is all that a result tells of its own corpus.
func shown(r *scriptmodel.Result) string {
	tables := tablesOf(r)
	all := fmt.Sprintf("%v\n%q\n%#v\n", r, r.Notes(), r.Config())
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		all += name + "\n" + asCSV(tables[name])
	}
	return all
}

func wantSame(t *testing.T, what, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s: line %d is\n%.300s\nwant\n%.300s", what, i+1, gotLines[i], wantLines[i])
			return
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func saved(t testing.TB, r *scriptmodel.Result) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "model.scriptmodel")
	if err := r.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func runUntil(t testing.TB, s *scriptmodel.Sampler, sweeps int) *scriptmodel.Result {
	t.Helper()
	if err := s.Run(t.Context(), sweeps, nil); err != nil {
		t.Fatal(err)
	}
	return s.Result()
}
