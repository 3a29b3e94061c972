package encoder

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// TestMain keeps the tests' vectors out of the user's cache.
func TestMain(m *testing.M) {
	if err := os.Setenv(limitVariable, "0"); err != nil {
		panic(err)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func downloaded(t testing.TB) *Encoder {
	t.Helper()
	e, err := Open(MiniLM)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip(err)
	}
	check(t, err)
	return e
}

// runPython gives texts to a script of tools/encoder, and returns its output.
func runPython(t testing.TB, texts []string, script string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(*python, append([]string{filepath.Join("..", "..", "tools", "encoder", script)}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(texts))), os.Stderr
	output, err := cmd.Output()
	check(t, err)
	return output
}

func cosine(a, b []float32) float64 {
	var dot float64
	for i := range a {
		dot += float64(a[i]) * float64(b[i])
	}
	return dot / lanes.Length(a) / lanes.Length(b)
}
