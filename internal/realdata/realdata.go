// Package realdata leads tests to the corpora that the project may not ship.
package realdata

import (
	"os"
	"testing"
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

// Development returns the five labelled DeScript scenarios on which settings
// may be tuned. The other five are held out.
func Development() []string {
	return []string{
		"baking a cake",
		"borrowing a book from the library",
		"flying in an airplane",
		"planting a tree",
		"riding on a bus",
	}
}
