//go:build unix

package main_test

import (
	"path/filepath"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

func TestReproduceWritesTheNamedItemsTheSameEachTime(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	for _, out := range []string{first, second} {
		succeeds(t, command("reproduce", "figure-3.1", "table-8.6", "--iterations", "5", "--out", out))
	}
	mentions(t, read(t, first, "table-8.6.csv"), "computed_on", "model-written")
	mentions(t, read(t, first, "figure-3.1.svg"), "Beta(2, 5)")
	if len(snapshot(t, first)) != 8 {
		t.Error("want a table, a figure in two formats, two captions, two floats and the paper")
	}
	sameFiles(t, second, snapshot(t, first))
}

func TestReproduceOnDeScript(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command("reproduce", "table-7.3", "--data", testkit.DataDir(t), "--out", out))
	mentions(t, read(t, out, "table-7.3.csv"), "Library", "DeScript")
}

func TestReproduceRefusesBadArguments(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	fails(t, command("reproduce"), "--out")
	fails(t, command("reproduce", "table-9.9", "--out", out), "table-9.9", "table-8.1")
	fails(t, command("reproduce", "--seeds", "0", "--out", out), "seeds")
	fails(t, command("reproduce", "--data", t.TempDir(), "--out", out), "download")
}
