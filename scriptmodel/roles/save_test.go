package roles_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

// tables returns all that a result shows.
func tables(r *roles.Result) []string {
	all := append(r.Notes(), r.String())
	for _, df := range []dataframe.DataFrame{r.Arguments(), r.Roles(), r.Pairs(20), r.Metrics(), r.VerbMetrics()} {
		all = append(all, string(must(table.CSV(df))))
	}
	return all
}

func TestALoadedModelIsTheSame(t *testing.T) {
	for i, cfg := range everyConfig() {
		cfg.FindArguments = i%2 == 1
		r := fit(datasets.Alternations, cfg)
		loaded := must(roles.Load(saved(t, r)))
		if !slices.Equal(tables(loaded), tables(r)) || loaded.Config() != cfg {
			t.Errorf("%+v: the tables changed", cfg)
		}
		got, want := must(loaded.Label(datasets.PredictedAlternations)), must(r.Label(datasets.PredictedAlternations))
		if !reflect.DeepEqual(got.Arguments().Records(), want.Arguments().Records()) {
			t.Errorf("%+v: the labels changed", cfg)
		}
	}
}

// The fixture is the default fit of the first 16 bundled sentences.
const version1 = "testdata/version-1.scriptmodel"

func TestVersion1Loads(t *testing.T) {
	r := must(roles.Load(version1))
	if keys := column(r.Roles("give"), "keys"); !slices.Contains(keys, "iobj, obl_to") || r.Arguments().Nrow() != 52 {
		t.Errorf("%d arguments, and the roles of give are %q", r.Arguments().Nrow(), keys)
	}
	if _, err := r.Label(datasets.Alternations); err != nil {
		t.Error(err)
	}
}

func TestLoadRefusesWhatItCannotUse(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "bad"), must(os.ReadFile(version1))
	edited := func(format envelope.Format, field string, value any) func() error {
		return func() error {
			var content map[string]any
			must(envelope.Format{Kind: "roles", Version: 1}.Load(version1, &content))
			content[field] = value
			return format.Save(path, content)
		}
	}
	current := envelope.Format{Kind: "roles", Version: 1}
	for name, c := range map[string]struct {
		write func() error
		want  error
	}{
		"cut short": {func() error { return os.WriteFile(path, whole[:len(whole)/2], 0o666) }, envelope.ErrDamaged},
		"newer":     {edited(envelope.Format{Kind: "roles", Version: 2}, "new", 1), envelope.ErrNewer},
		"a script":  {edited(envelope.Format{Kind: "model", Version: 1}, "new", 1), envelope.ErrWrongKind},
		"no sample": {edited(current, "sample", nil), envelope.ErrDamaged},
		"no roles":  {edited(current, "roles", nil), envelope.ErrDamaged},
		"bad graph": {edited(current, "graph", map[string]int{"unseen": -1}), envelope.ErrDamaged},
	} {
		if err := c.write(); err != nil {
			t.Fatal(err)
		}
		if _, err := roles.Load(path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
