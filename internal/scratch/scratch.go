// Package scratch cleans up after runnable examples, which may not do so
// themselves: readers copy them, and put their own paths in them.
package scratch

import (
	"log"
	"os"
	"testing"
)

// Run runs a package's tests with a temporary directory of their own, and removes it.
func Run(m *testing.M) {
	dir, err := os.MkdirTemp("", "tests")
	if err == nil {
		err = os.Setenv("TMPDIR", dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
}
