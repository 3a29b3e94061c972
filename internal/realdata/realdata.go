// Package realdata leads tests to the corpora that the project may not ship.
package realdata

import (
	"os"
	"testing"

	"github.com/scriptmodel/toolkit/internal/descript"
)

// Dir returns the folder that SCRIPTMODEL_DATA names, or skips the test.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("SCRIPTMODEL_DATA")
	if dir == "" {
		t.Skip("needs the real corpora: set SCRIPTMODEL_DATA to their folder (see docs/data.md)")
	}
	return dir
}

// Development returns the only DeScript scenarios that a test may tune on.
func Development() []string { return descript.Development() }
