package manual

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A block of the manual is a whole program or a GoNB cell. Cells are built as
// the kernel builds them: in a workspace with the checkout, with the
// declarations of the page's earlier cells, and with imports from goimports.
func TestCodeCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	if out, err := compile(t, manualPages(t)...); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestBrokenCodeIsFound(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	const source = "```go\nvar n = 1\n```\n```go\nvar n = \"one\"\n%%\nfmt.Println(len(n))\n```\n```go\n%%\nn++\n```\n"
	out, err := compile(t, parsePage("page.md", []byte(source)))
	if err == nil || strings.Count(out, "page.md:") != 1 || !strings.Contains(out, "page.md:11") {
		t.Errorf("want one error, on line 11; got %v\n%s", err, out)
	}
}

func compile(t *testing.T, pages ...page) (string, error) {
	t.Helper()
	checkout, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	runGo(t, dir, "mod", "init", "manual")
	runGo(t, dir, "work", "init", ".", checkout)

	// Like a notebook, a page may take a set-up cell with the toolkit's imports for granted.
	setUp := declarations{}
	for name := range strings.FieldsSeq(runGo(t, root, "list", "./scriptmodel/...", "./datasets/...")) {
		if !strings.Contains(name, "/internal/") {
			setUp["import "+path.Base(name)] = fmt.Sprintf("import %q", name)
		}
	}
	var cells []string
	for i, p := range pages {
		declared := maps.Clone(setUp)
		for _, b := range p.blocks {
			file := filepath.Join(dir, fmt.Sprintf("page%dline%d", i, b.line), "block.go")
			var source string
			if packageClause.MatchString(b.code) {
				source = at(p.path, b.line) + packageClause.ReplaceAllString(b.code, "package block")
			} else if source, err = declared.program(p.path, b); err != nil {
				t.Errorf("neither a program nor a cell: %v", err)
				continue
			} else {
				cells = append(cells, file)
			}
			write(t, file, source)
		}
	}
	goimports := strings.TrimSpace(runGo(t, filepath.Join(root, "tools"), "tool", "-n", "goimports"))
	if out, err := command(dir, goimports, append([]string{"-w"}, cells...)...).CombinedOutput(); err != nil {
		return string(out), err
	}
	out, err := command(dir, "go", "build", "./...").CombinedOutput()
	return string(out), err
}

var (
	// No block stays in package main, which would be linked as well as compiled.
	packageClause = regexp.MustCompile(`(?m)^package main$`)
	mainMarker    = regexp.MustCompile(`(?m)^%%.*\n`)
	specialLine   = regexp.MustCompile(`(?m)^[%!].*$`)
)

// declarations holds source code by what it declares. As in GoNB, a later one replaces an earlier.
type declarations map[string]string

// program takes in a cell's declarations, and returns the source that GoNB would build for it.
func (d declarations) program(page string, b block) (string, error) {
	parts := mainMarker.Split(b.code, 2)
	head := "package block\n" + at(page, b.line) + specialLine.ReplaceAllString(parts[0], "")
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", head, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	code := func(n ast.Node) string { return head[n.Pos()-file.FileStart : n.End()-file.FileStart] }
	for _, decl := range file.Decls {
		located := at(page, files.Position(decl.Pos()).Line) + code(decl)
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d["name "+head[decl.Pos()-file.FileStart:decl.Name.End()-file.FileStart]] = located
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				located := at(page, files.Position(spec.Pos()).Line) + decl.Tok.String() + " " + code(spec)
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					d["import "+path.Base(strings.Trim(spec.Path.Value, `"`))] = "import " + code(spec)
				case *ast.ValueSpec:
					d["name "+spec.Names[0].Name] = located
				case *ast.TypeSpec:
					d["name "+spec.Name.Name] = located
				}
			}
		}
	}
	source := "package block\n"
	for _, key := range slices.Sorted(maps.Keys(d)) { // imports sort first
		source += d[key] + "\n\n"
	}
	if len(parts) == 2 {
		source += "func _() {\n" + at(page, b.line+strings.Count(parts[0], "\n")+1) + specialLine.ReplaceAllString(parts[1], "") + "}\n"
	}
	return source, nil
}

// at makes the compiler report places in the page.
func at(page string, line int) string {
	return fmt.Sprintf("//line /%s:%d\n", filepath.Base(page), line)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return cmd
}

func runGo(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(dir, "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}
