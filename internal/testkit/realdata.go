package testkit

import (
	"os"
	"testing"
)

// DataDir returns the folder that SCRIPTMODEL_DATA names, or skips the test.
func DataDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("SCRIPTMODEL_DATA")
	if dir == "" {
		t.Skip("needs the real corpora: set SCRIPTMODEL_DATA to their folder (see docs/data.md)")
	}
	return dir
}
