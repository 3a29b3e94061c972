//go:build unix

package main_test

import (
	"path/filepath"
	"testing"
)

func TestExportRedrawsAFitAndLeavesTheRest(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
	succeeds(t, command("fit", "--example", "support", "--out", first))
	succeeds(t, command("fit", "--example", "support", "--detail", "1", "--out", second))
	mentions(t, read(t, second, "script.svg"), "detail 1 of 5")
	succeeds(t, command("export", first, "--detail", "1"))
	sameFiles(t, first, snapshot(t, second))
	fails(t, command("export", first, "--detail", "9"), "from 1 to 5")
	fails(t, command("fit", "--example", "support", "--detail", "9", "--out", first), "from 1 to 5")
}
