package scriptmodel_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func modelFormat() envelope.Format { return envelope.Format{Kind: "model", Version: 3} }

func TestEveryTableIsTheSameAfterSaveAndLoad(t *testing.T) {
	for _, r := range append(everyKindOfResult(t, someCoffee()), partlyOrdered()) {
		loaded := surely(scriptmodel.Load(saved(t, r)))
		wantSame(t, "the tables", shown(loaded), shown(r))
		wantSame(t, "the answers", answers(loaded, steeredTea()), answers(r, steeredTea()))
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	whole := surely(os.ReadFile(saved(t, teaScript())))
	for cause, write := range map[string]func(path string) error{
		"cut short":                  func(path string) error { return os.WriteFile(path, whole[:len(whole)-1], 0o666) },
		"does not begin as":          func(path string) error { return os.WriteFile(path, []byte("esd,text\n"), 0o666) },
		"lacks its corpus":           func(path string) error { return modelFormat().Save(path, struct{}{}) },
		`its kind is "roles"`:        func(path string) error { return envelope.Format{Kind: "roles", Version: 1}.Save(path, 0) },
		"newer version of scriptmod": func(path string) error { return envelope.Format{Kind: "model", Version: 99}.Save(path, 0) },
	} {
		path := filepath.Join(t.TempDir(), "bad")
		if err := write(path); err != nil {
			t.Fatal(err)
		}
		_, err := scriptmodel.Load(path)
		wantError(t, err, path, cause)
	}
	if _, err := scriptmodel.Load("no such file"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

// tinyModels returns the content of a small model file of each kind.
func tinyModels(t testing.TB) (contents []json.RawMessage) {
	c := surely(writeUps("boil water; drink tea", "drink tea").WithSeeds(map[string][]string{"HEAT": {"boil water"}}))
	c.ESDs[0].Steps[0].Gold = "heat"
	const small = "chains=2 iterations=2 burn-in=1 event-types=3 participant-types=2"
	for _, r := range []*scriptmodel.Result{
		fit(t, c, with(scriptmodel.Default(), small)), fit(t, c, with(scriptmodel.Thesis(), small)),
		surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{1, 2}, {0}}, NoEvent: []int{0}, Before: func(int, int) bool { return false }})),
	} {
		var content json.RawMessage
		surely(modelFormat().Load(saved(t, r), &content))
		contents = append(contents, content)
	}
	return contents
}

// loadAndUse gives content a right checksum. What loads must stand every use.
func loadAndUse(t *testing.T, path string, content any) (loaded bool) {
	if err := modelFormat().Save(path, content); err != nil {
		t.Fatal(err)
	}
	r, err := scriptmodel.Load(path)
	if err != nil {
		wantError(t, err, path+" is damaged")
		return false
	}
	for name, df := range tablesOf(r) {
		if df.Err != nil {
			t.Errorf("%s: %v", name, df.Err)
		}
	}
	if r.String() == "" || answers(r, r.Corpus()) == "" {
		t.Error("the model shows nothing")
	}
	if c, err := r.Generate(2, 1); err == nil && len(c.ESDs) != 2 {
		t.Errorf("%d ESDs were generated", len(c.ESDs))
	}
	if s, err := r.Sampler(); err == nil && s.Run(context.Background(), r.Sweeps()+1, nil) == nil {
		if next := s.Result(); next.Sweeps() != r.Sweeps()+1 || shown(next) == "" {
			t.Errorf("sweep %d follows sweep %d", next.Sweeps(), r.Sweeps())
		}
	}
	return true
}

func FuzzLoad(f *testing.F) {
	for _, content := range tinyModels(f) {
		f.Add([]byte(content))
	}
	path := filepath.Join(f.TempDir(), "model")
	f.Fuzz(func(t *testing.T, content []byte) {
		if json.Valid(content) {
			loadAndUse(t, path, json.RawMessage(content))
		}
	})
}

// Random bytes seldom stay JSON, so this spoils each value of a file in turn.
func TestNoSpoiltValueCausesAPanic(t *testing.T) {
	if testing.Short() {
		t.Skip("loads some thousand files")
	}
	path, outcomes := filepath.Join(t.TempDir(), "model"), map[bool]int{}
	for i, content := range tinyModels(t) {
		var model any
		if err := json.Unmarshal(content, &model); err != nil {
			t.Fatal(err)
		}
		spoil(model, fmt.Sprint("model ", i), func(any) {}, func(change string) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%s: %v", change, cause)
				}
			}()
			outcomes[loadAndUse(t, path, model)]++
		})
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("%d files loaded and %d were refused", outcomes[true], outcomes[false])
	}
}

// spoil calls try with each wrong value in place of value and of all within it.
// Of a list it enters the last element only.
func spoil(value any, at string, set func(any), try func(change string)) {
	wrong := []any{nil}
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			spoil(v[key], at+"."+key, func(x any) { v[key] = x }, try)
		}
	case []any:
		if last := len(v) - 1; last >= 0 {
			spoil(v[last], at+"[]", func(x any) { v[last] = x }, try)
			wrong = []any{v[:0], v[:last], append(slices.Clone(v), v[last])}
		}
	case float64:
		wrong = []any{0, -1, v + 1, math.MaxInt64, 1e-300, 1e30}
	case string:
		wrong = []any{"", strings.Repeat("/", len(v)), strings.Repeat("A", len(v))} // bytes of 255 and 0, in base 64
	case bool:
		wrong = []any{!v}
	}
	for _, x := range wrong {
		set(x)
		try(fmt.Sprintf("%s = %.40v", at, x))
	}
	set(value)
}
