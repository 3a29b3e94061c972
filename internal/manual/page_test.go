package manual

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const root = "../.."

// A page is what the tests need of a Markdown file.
type page struct {
	path           string
	blocks         []block
	links, anchors []string
}

// A block is fenced Go code, and the line of the page on which it starts.
type block struct {
	line int
	code string
}

func glob(t *testing.T, patterns ...string) []string {
	t.Helper()
	var paths []string
	for _, pattern := range patterns {
		matches, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(matches) == 0 {
			t.Fatalf("nothing matches %s (%v)", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func manualPages(t *testing.T) []page {
	t.Helper()
	var pages []page
	for _, path := range glob(t, "README.md", "docs/*.md") {
		pages = append(pages, parsePage(path, read(t, path)))
	}
	return pages
}

func parsePage(path string, source []byte) page {
	p := page{path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock:
			if string(n.Language(source)) == "go" && n.Lines().Len() > 0 {
				line := 1 + bytes.Count(source[:n.Lines().At(0).Start], []byte("\n"))
				p.blocks = append(p.blocks, block{line, string(n.Lines().Value(source))})
			}
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.Heading:
			p.anchors = append(p.anchors, anchor(string(n.Lines().Value(source))))
		}
		return ast.WalkContinue, nil
	})
	return p
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor names a heading as GitHub does.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func cellsOf(t *testing.T, path string) []cell {
	t.Helper()
	var notebook struct{ Cells []cell }
	if err := json.Unmarshal(read(t, path), &notebook); err != nil {
		t.Fatal(err)
	}
	return notebook.Cells
}
