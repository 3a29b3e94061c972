package encoder

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

// useCache gives the test an empty cache of its own.
func useCache(t *testing.T, megabytes int) cache {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	t.Setenv(limitVariable, fmt.Sprint(megabytes))
	return must(openCache(""))
}

func TestClearCacheDeletesVectorsAndNothingElse(t *testing.T) {
	c := useCache(t, 1)
	must(ClearCache()) // There is no folder yet.
	encodeCounting(t, tiny(t), []string{"boil"})
	check(t, os.WriteFile(filepath.Join(c.dir, "notes.txt"), nil, 0o600))
	t.Setenv(limitVariable, "0")
	if left := must(os.ReadDir(must(ClearCache()))); len(left) != 1 || left[0].Name() != "notes.txt" {
		t.Errorf("left %v", left)
	}
}

func TestVectorsAreKeptByEncoderAndText(t *testing.T) {
	c := useCache(t, 1)
	texts := []string{"boil", "pour"}
	first, _ := encodeCounting(t, tiny(t), texts)
	later := tiny(t)
	if again, encoded := encodeCounting(t, later, texts); encoded != 0 || later.weights.model != nil || !reflect.DeepEqual(again, first) {
		t.Errorf("a copy of the encoder encoded %d texts, or loaded its weights, or gave other vectors", encoded)
	}
	if _, encoded := encodeCounting(t, later, []string{"pour", "wait"}); encoded != 1 {
		t.Errorf("encoded %d texts, of which one is new", encoded)
	}
	if _, encoded := encodeCounting(t, must(Open(testkit.TinyBERT{Seed: 1}.Write(t))), texts); encoded != 2 {
		t.Error("another encoder got these vectors")
	}
	if span := must(later.encode(t.Context(), []span{{"boil", 0, 4}}, Options{})); slices.Equal(span[0], first[0]) {
		t.Error("a span got the vector of the whole text")
	}
	for _, info := range append(c.packs(), must(os.Stat(c.dir))) {
		if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestADamagedCacheChangesNoVector(t *testing.T) {
	c := useCache(t, 1)
	e, texts := tiny(t), []string{"boil", "pour"}
	want, _ := encodeCounting(t, e, texts)
	path := filepath.Join(c.dir, c.packs()[0].Name())
	pack := must(os.ReadFile(path))
	for i := range pack {
		flipped := slices.Clone(pack)
		flipped[i] ^= 0x81
		for _, damaged := range [][]byte{flipped, pack[:i]} {
			check(t, os.RemoveAll(c.dir))
			check(t, os.Mkdir(c.dir, 0o700))
			check(t, os.WriteFile(path, damaged, 0o600))
			if got, encoded := encodeCounting(t, e, texts); encoded == 0 || !reflect.DeepEqual(got, want) {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	check(t, os.RemoveAll(c.dir))
	check(t, os.WriteFile(c.dir, nil, 0o600))
	if got, _ := encodeCounting(t, e, texts); !reflect.DeepEqual(got, want) {
		t.Error("a cache that cannot be written changed the vectors")
	}
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	c := useCache(t, 1)
	newRequest := func(name string, vector []float32) []*request {
		return []*request{{key: c.key(span{Text: name}), vector: vector}}
	}
	has := func(name string) bool {
		asked := newRequest(name, nil)
		c.fill(asked)
		return asked[0].vector != nil
	}
	third := make([]float32, c.limit/4/3)
	c.keep(newRequest("a", third))
	c.keep(newRequest("b", third))
	for _, pack := range c.packs() {
		check(t, os.Chtimes(filepath.Join(c.dir, pack.Name()), pack.ModTime(), pack.ModTime().AddDate(0, 0, -1)))
	}
	has("a")
	c.keep(newRequest("c", third))
	c.keep(newRequest("too large", make([]float32, c.limit/4)))
	if got := []bool{has("a"), has("b"), has("c"), has("too large")}; !slices.Equal(got, []bool{true, false, true, false}) {
		t.Errorf("kept %v", got)
	}
}

func TestTheCacheCanBeTurnedOff(t *testing.T) {
	c := useCache(t, 0)
	e := tiny(t)
	encodeCounting(t, e, []string{"boil"})
	if _, err := os.Stat(c.dir); err == nil {
		t.Error("the cache was made")
	}
	t.Setenv(limitVariable, "lots")
	_, err := e.Encode(t.Context(), []string{"boil"}, Options{})
	wantError(t, err, limitVariable)
}
