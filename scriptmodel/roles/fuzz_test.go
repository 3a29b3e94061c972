package roles_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// FuzzTreebank takes whatever the readers accept through a fit and its tables.
func FuzzTreebank(f *testing.F) {
	for _, path := range must(filepath.Glob("treebank/testdata/*.*")) {
		f.Add(string(must(os.ReadFile(path))), false)
		f.Add(string(must(os.ReadFile(path))), true)
	}
	f.Fuzz(func(t *testing.T, text string, find bool) {
		bank, err := treebank.FromText("fuzz", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		cfg := roles.Default()
		cfg.FindArguments, cfg.Workers = find, 1
		r, err := roles.Fit(t.Context(), bank, cfg)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "no verb") {
				t.Fatalf("a treebank that was read cannot be fitted: %v", err)
			}
			return
		}
		tables(r)
	})
}
