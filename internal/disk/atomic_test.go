package disk_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/scriptmodel/toolkit/internal/disk"
)

func ExampleWrite() {
	err := disk.Write("no-such-folder/events.csv", nil)
	fmt.Println(errors.Is(err, fs.ErrNotExist))
	// Output: true
}

func TestAStreamThatFailsLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "steps.xes")
	if err := disk.Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := disk.Stream(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return io.ErrUnexpectedEOF
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, io.ErrUnexpectedEOF) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("error %v, and %d bytes in a folder of %d entries", err, len(data), len(entries))
	}
}

func TestWriteReplacesAndLeavesNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "events.csv")
	for _, content := range []string{"the old content", "new"} {
		if err := disk.Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if string(data) != "new" || len(entries) != 1 {
		t.Errorf("content %q in a folder of %d entries", data, len(entries))
	}
}
