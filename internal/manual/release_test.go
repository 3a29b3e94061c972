package manual

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// released holds the code of the last release's manual and notebooks. Where a
// change breaks it on purpose, apply the upgrade step of CHANGELOG.md to it.
const released = "testdata/released"

var release = flag.String("release", "", "replace "+released+" by the code of the checkout at this path")

func TestTheLastReleasesCodeCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	if *release != "" {
		keepCode(t, *release)
	}
	var pages []page
	for _, path := range glob(t, "internal/manual/"+released+"/*.md") {
		pages = append(pages, parsePage(path, read(t, path)))
	}
	if out, err := compile(t, pages...); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func keepCode(t *testing.T, checkout string) {
	t.Helper()
	if err := os.RemoveAll(released); err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"README.md", "docs/*.md", "notebooks/*.ipynb"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern)) // the patterns are well formed
		for _, path := range paths {
			var fenced strings.Builder
			for _, code := range goCode(t, path) {
				fenced.WriteString("```go\n" + strings.TrimSpace(code) + "\n```\n")
			}
			if name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)); fenced.Len() > 0 {
				write(t, filepath.Join(released, name+".md"), fenced.String())
			}
		}
	}
}

// goCode returns a page's blocks, or a notebook's cells.
func goCode(t *testing.T, path string) (code []string) {
	t.Helper()
	if filepath.Ext(path) == ".md" {
		for _, b := range parsePage(path, read(t, path)).blocks {
			code = append(code, b.code)
		}
		return code
	}
	for _, c := range cellsOf(t, path) {
		if c.Type == "code" {
			code = append(code, string(c.Source))
		}
	}
	return code
}
