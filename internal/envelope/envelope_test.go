package envelope

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type recipe struct {
	Steps   []string
	Minutes map[string]float64
}

var (
	format = Format{Kind: "test recipe", Version: 2}
	tea    = recipe{[]string{"boil", "<steep> 茶"}, map[string]float64{"boil": 0.1 + 1e-17, "steep": 1e-300, "cool": 3}}
)

func encoded(t testing.TB, f Format) []byte {
	t.Helper()
	data, err := f.encode(tea)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func sealed(t testing.TB, plain string, size int) []byte {
	t.Helper()
	var body bytes.Buffer
	w := gzip.NewWriter(&body)
	if _, err := w.Write([]byte(plain)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return append([]byte(format.firstLine(size, body.Bytes())), body.Bytes()...)
}

func TestTheBytesAreMarshalsOnAnyNumberOfCores(t *testing.T) {
	payload := map[string][]string{"none": nil}
	for i := range 300_000 { // several blocks
		payload["<steps>"] = append(payload["<steps>"], strconv.Itoa(i*i))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, err := format.encode(payload)
	runtime.GOMAXPROCS(8)
	if shared, _ := format.encode(payload); err != nil || !bytes.Equal(alone, shared) {
		t.Fatal("the bytes differ", err)
	}
	var got json.RawMessage
	_, err = format.decode(bytes.NewReader(alone), &got)
	if want, _ := json.Marshal(payload); err != nil || !bytes.Equal(got, want) {
		t.Error("the JSON is not that of encoding/json", err)
	}
}

func TestAnOlderFileLoads(t *testing.T) {
	var got recipe
	version, err := format.Load("testdata/version-1.recipe", &got)
	if err != nil || version != 1 || !reflect.DeepEqual(got, tea) {
		t.Errorf("got %v, version %d, %v", got, version, err)
	}
}

func TestEqualPayloadsGiveEqualBytes(t *testing.T) {
	for range 10 {
		if !bytes.Equal(encoded(t, format), encoded(t, format)) {
			t.Fatal("the bytes differ")
		}
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":            {nil, ErrDamaged},
		"a table":          {[]byte("esd,text\n1,boil\n"), ErrWrongKind},
		"no line end":      {make([]byte, 1<<16), ErrDamaged},
		"other kind":       {encoded(t, Format{"menu", 1}), ErrWrongKind},
		"newer":            {encoded(t, Format{format.Kind, 3}), ErrNewer},
		"newer layout":     {[]byte("scriptmodel test recipe version 7 zstd\n"), ErrNewer},
		"text appended":    {append(encoded(t, format), '\n'), ErrDamaged},
		"over the limit":   {sealed(t, "{}", MaxSize+1), ErrTooLarge},
		"understated":      {sealed(t, "{}"+strings.Repeat(" ", 1<<16), 2), ErrDamaged},
		"overstated":       {sealed(t, "{}", largeSize), ErrDamaged},
		"packed too tight": {sealed(t, "{}", largeSize+1), ErrTooLarge},
		"other shape":      {sealed(t, "[1]", 3), ErrDamaged},
		"deep nesting":     {sealed(t, strings.Repeat("[", 1<<16), 1<<16), ErrDamaged},
	} {
		path := filepath.Join(t.TempDir(), "tea")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := format.Load(path, new(recipe)); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want the path and %q", name, err, c.want)
		}
	}
}

func TestUnreadablePaths(t *testing.T) {
	dir := t.TempDir()
	if _, err := format.Load(filepath.Join(dir, "none"), new(recipe)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := format.Load(dir, new(recipe)); err == nil || !strings.HasPrefix(err.Error(), "cannot read "+dir) {
		t.Errorf("a folder: %v", err)
	}
}

func TestEveryCutAndEveryFlippedBitIsNoticed(t *testing.T) {
	whole := encoded(t, format)
	for i := range whole {
		if _, err := format.decode(bytes.NewReader(whole[:i]), new(recipe)); !errors.Is(err, ErrDamaged) {
			t.Errorf("cut at %d: %v", i, err)
		}
		for bit := range 8 {
			flipped := slices.Clone(whole)
			flipped[i] ^= 1 << bit
			if _, err := format.decode(bytes.NewReader(flipped), new(recipe)); err == nil {
				t.Errorf("bit %d of byte %d went unnoticed", bit, i)
			}
		}
	}
}

func TestAFailedSaveKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tea")
	if err := format.Save(path, tea); err != nil {
		t.Fatal(err)
	}
	if err := format.Save(path, math.NaN()); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("saving NaN: %v", err)
	}
	var got recipe
	if _, err := format.Load(path, &got); err != nil || !reflect.DeepEqual(got, tea) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	whole := encoded(f, format)
	_, body, _ := bytes.Cut(whole, []byte("\n"))
	f.Add(whole, uint16(0))
	f.Add(body, uint16(100))
	f.Fuzz(func(t *testing.T, data []byte, size uint16) {
		// A true checksum lets the fuzzer reach what lies behind it.
		for _, file := range [][]byte{data, append([]byte(format.firstLine(int(size), data)), data...)} {
			_, err := format.decode(bytes.NewReader(file), new(recipe))
			known := slices.ContainsFunc([]error{nil, ErrDamaged, ErrWrongKind, ErrNewer, ErrTooLarge},
				func(reason error) bool { return errors.Is(err, reason) })
			if !known {
				t.Errorf("refused without a reason: %v", err)
			}
		}
	})
}

func TestAPayloadOfSeveralMembersLoads(t *testing.T) {
	format, path := Format{"model", 1}, filepath.Join(t.TempDir(), "large")
	for _, size := range []int{4<<20 - 2, 5 << 20} { // With its quotes, the first ends where a member does.
		var got string
		want := strings.Repeat("abcdefg", size)[:size]
		if err := format.Save(path, want); err != nil {
			t.Fatal(err)
		}
		if _, err := format.Load(path, &got); err != nil || got != want {
			t.Errorf("%d of %d bytes came back: %v", len(got), size, err)
		}
	}
}
