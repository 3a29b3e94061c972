package job_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// The fixture is a backup of these write-ups' model, from a fit without the last.
func TestALockedModelOfVersion1OpensOnlyWithItsWriteUps(t *testing.T) {
	writeUps, dir := [][]string{{"boil water", "drink tea"}, {"boil water", "add milk"}, {"boil water", "take my pills"}}, t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for _, n := range []int{2, 3} {
		c, err := corpus.FromSlices(writeUps[:n])
		if err == nil {
			_, err = job.InFolder{Source: c, Config: scriptmodel.Default().Until(2), Dir: dir, Write: func(*scriptmodel.Result, string) error { return nil }}.Run(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		restored, err := scriptmodel.Load(filepath.Join(dir, "backup-2", job.ModelFile))
		if opened := err == nil && slices.Contains(restored.Events().Col("name").Records(), "my own name"); opened != (n == 3) {
			t.Errorf("with %d write-ups, opened is %v: %v", n, opened, err)
		}
	}
}
