package export_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

func TestDirKeepsACorrectedFileThatWasTheInput(t *testing.T) {
	const corrected = "esd,text\n1,boil water\n1,drink tea\n"
	_, dir := exported(t, hostileFit(t))
	input := filepath.Join(dir, "assignments.csv")
	if err := errors.Join(os.WriteFile(input, []byte(corrected), 0o600), export.Dir(fit(t, corpus.Files(input)), dir)); err != nil {
		t.Fatal(err)
	}
	backup := filepath.Join(dir, "backup-1")
	if got := string(must(os.ReadFile(filepath.Join(backup, "assignments.csv")))); got != corrected || len(must(os.ReadDir(backup))) != 1 {
		t.Errorf("the backup should hold the corrected file alone, and has %q", got)
	}
}
