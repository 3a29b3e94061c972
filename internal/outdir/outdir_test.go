package outdir_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/outdir"
)

func Example() {
	parent, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(parent) }()

	folder, err := outdir.Claim(filepath.Join(parent, "results"))
	if err != nil {
		fmt.Println(err)
		return
	}
	defer folder.Release()
	fmt.Println(folder.Replace(func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "events.csv"), []byte("event\n"), 0o600)
	}))
	// Output: <nil>
}

func claim(t *testing.T, dir string, inputs ...string) *outdir.Folder {
	t.Helper()
	folder, err := outdir.Claim(dir, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Release)
	return folder
}

func files(content string, names ...string) func(string) error {
	return func(dir string) (err error) {
		for _, name := range names {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
		return err
	}
}

func listing(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		all = append(all, entry.Name()+"="+string(content))
	}
	return strings.Join(all, " ")
}

func TestFilesChangeTogetherOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(files("old", "a", "notes")(dir), os.Mkdir(filepath.Join(dir, "z"), 0o700)); err != nil {
		t.Fatal(err)
	}
	folder := claim(t, dir, filepath.Join(dir, "notes"))
	for _, bad := range []string{filepath.Join("missing", "b"), "z", "notes"} {
		err := folder.Replace(files("new", "a", bad))
		if err == nil || !strings.Contains(err.Error(), filepath.Join(dir, bad)) {
			t.Errorf("got %v, want an error that names %s", err, bad)
		}
		if got := listing(t, dir); got != "a=old notes=old z=" {
			t.Errorf("after a failure: %s", got)
		}
	}
	if err := folder.Replace(files("new", "a", "b")); err != nil {
		t.Fatal(err)
	}
	if got := listing(t, dir); got != "a=new b=new notes=old z=" {
		t.Errorf("after a success: %s", got)
	}
}

func TestClaimClearsWhatAKilledRunLeft(t *testing.T) {
	dir := t.TempDir()
	staging := filepath.Join(dir, ".scriptmodel-partial")
	if err := errors.Join(os.Mkdir(staging, 0o700), files("half", "a")(staging)); err != nil {
		t.Fatal(err)
	}
	claim(t, dir)
	if got := listing(t, dir); got != "" {
		t.Errorf("the folder holds %s", got)
	}
}

func TestOneRunAtATime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot lock a folder")
	}
	dir := t.TempDir()
	first := claim(t, dir)
	if _, err := outdir.Claim(dir); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("a second claim: %v", err)
	}
	first.Release()
	claim(t, dir)
}
