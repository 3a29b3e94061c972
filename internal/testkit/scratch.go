package testkit

import (
	"log"
	"os"
	"testing"
)

// InScratch runs a package's tests with a temporary directory of their own, and removes it.
func InScratch(m *testing.M) {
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
