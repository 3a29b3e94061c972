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
		switch {
		case entry.IsDir():
			all = append(all, entry.Name()+"/("+listing(t, filepath.Join(dir, entry.Name()))+")")
		case entry.Name() != ".scriptmodel-written":
			all = append(all, entry.Name()+"="+string(content))
		}
	}
	return strings.Join(all, " ")
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, dir, want string) {
	t.Helper()
	if got := listing(t, dir); got != want {
		t.Errorf("the folder holds %s, want %s", got, want)
	}
}

func TestFilesChangeTogetherOrNotAtAll(t *testing.T) {
	dir, bad := t.TempDir(), filepath.Join("missing", "b")
	folder := claim(t, dir)
	check(t, folder.Replace(files("old", "a")))
	if err := folder.Replace(files("new", "a", bad)); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, bad)) {
		t.Errorf("got %v, want an error that names %s", err, bad)
	}
	holds(t, dir, "a=old")
	check(t, folder.Replace(files("new", "a", "b")))
	holds(t, dir, "a=new b=new")
}

func TestOnlyUnchangedResultsAreReplaced(t *testing.T) {
	dir := t.TempDir()
	folder := claim(t, dir, filepath.Join(dir, "input"))
	check(t, folder.Replace(files("1", "edited", "input", "ours")),
		files("mine", "edited", "own", "aside")(dir), files("2", "same")(dir), os.Mkdir(filepath.Join(dir, "folder"), 0o700),
		folder.Replace(files("2", "edited", "folder", "input", "ours", "own", "same")))
	holds(t, dir, "aside=mine backup-1/(edited=mine folder/() input=1 own=mine) edited=2 folder=2 input=2 ours=2 own=2 same=2")
}

func TestABackupIsNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	folder := claim(t, dir)
	check(t, files("first", "a")(dir), folder.Replace(files("new", "a")), files("second", "a")(dir), folder.Replace(files("new", "a")))
	check(t, files("{damaged", ".scriptmodel-written")(dir), folder.Replace(files("newer", "a")))
	holds(t, dir, "a=newer backup-1/(a=first) backup-2/(a=second) backup-3/(a=new)")
}

func TestASetsEarlierFilesGo(t *testing.T) {
	dir := t.TempDir()
	set := outdir.Set{Name: "one", Marks: map[string]string{"x*": "our"}}
	check(t, outdir.Write(dir, set, files("1", "a", "edited", "stale")), outdir.Write(dir, outdir.Set{Name: "two"}, files("1", "other")),
		files("mine", "edited", "x1")(dir), files("ours", "x2")(dir),
		outdir.Write(dir, set, func(dir string) error { return outdir.Write(dir, set, files("2", "a")) }))
	holds(t, dir, "a=2 backup-1/(edited=mine x2=ours) other=1 x1=mine")
}

func TestWhatAKilledRunMovedInIsNotTakenForTheUsers(t *testing.T) {
	dir, set := t.TempDir(), outdir.Set{Name: "one"}
	staging := filepath.Join(dir, ".scriptmodel-partial")
	check(t, outdir.Write(dir, set, files("1", "a", "b")), os.Mkdir(staging, 0o700))
	for _, late := range []string{"b", ".scriptmodel-written"} {
		check(t, os.Rename(filepath.Join(dir, late), filepath.Join(staging, late)))
	}
	folder := claim(t, dir)
	if folder.Holds(set, "a") {
		t.Error("half a set passes for a whole one")
	}
	check(t, folder.Supersede(set, files("2", "a", "b")))
	holds(t, dir, "a=2 b=2")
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
