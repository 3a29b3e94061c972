package manual

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// GoNB's %rm forgets a declaration, and docker's --rm a container.
var deletion = regexp.MustCompile(`\bos\.Remove(All)?\(|\brmtree\(|(^|[^-%\w])rm +\S`)

// Readers copy what they are shown and put their own paths in it.
func TestNothingShownToUsersDeletesAPath(t *testing.T) {
	check := func(path, code string) {
		for line := range strings.Lines(code) {
			if deletion.MatchString(line) {
				t.Errorf("%s deletes a path: %s", path, strings.TrimSpace(line))
			}
		}
	}
	for _, path := range glob(t, "README.md", "docs/*.md") {
		check(path, string(read(t, path)))
	}
	for _, path := range glob(t, "notebooks/*.ipynb") {
		for _, c := range cellsOf(t, path) {
			check(path, string(c.Source))
		}
	}
	for _, top := range glob(t, "scriptmodel", "datasets") {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "internal":
				return fs.SkipDir
			case strings.HasPrefix(entry.Name(), "example") && strings.HasSuffix(path, "_test.go"):
				check(path, string(read(t, path)))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
