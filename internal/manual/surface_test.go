package manual

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An exported name is a promise only if users are shown it, so every one is shown.
func TestUsersAreShownEveryExportedName(t *testing.T) {
	shown := shownToUsers(t)
	const files = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\t"}}{{end}}`
	for line := range strings.Lines(runGo(t, root, "list", "-f", "{{.ImportPath}}\t"+files, "./scriptmodel/...", "./datasets/...")) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if strings.Contains(fields[0], "/internal/") {
			continue
		}
		var sources []string
		for _, path := range fields[1:] {
			sources = append(sources, string(read(t, path)))
		}
		for _, name := range unshown(t, shown, sources...) {
			t.Errorf("%s is in no page or notebook: show it there, or hide it", name)
		}
	}
}

func TestUnshownNamesAreFound(t *testing.T) {
	const source = `package tea
		type Pot struct{}
		type Cup struct{}
		type Kind string
		const Green, Black Kind = "green", "black"
		func Brew(Kind) *Pot { return nil }
		func Steep() {}
		func Stir(Cup) {}
		func (*Pot) Pour() {}
		func (*Pot) Warm() {}
		func (*Pot) String() string { return "" }
		func (hidden) Spill() {}`
	got := unshown(t, "`tea.Brew(kind).Pour()` takes `green`. Warm it, and `coffee.Steep`. `Stir`", source)
	if want := []string{"tea.Black", "tea.Steep", "tea.Pot.Warm"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// shownToUsers joins the manual, but for the contributors' page, and the notebooks' cells.
func shownToUsers(t *testing.T) string {
	t.Helper()
	var all strings.Builder
	for _, path := range glob(t, "README.md", "docs/*.md") {
		if filepath.Base(path) != "architecture.md" {
			all.Write(read(t, path))
		}
	}
	for _, path := range glob(t, "notebooks/*.ipynb") {
		for _, c := range cellsOf(t, path) {
			all.WriteString(string(c.Source) + "\n")
		}
	}
	return all.String()
}

// An export is a name, with its package and, for a method, its type.
type export struct {
	pkg, owner, name string
	// text is the value of a string constant.
	text string
}

// unshown lists what a package exports that is not written as code in shown: as
// `Name, as package.Name, as .Name for a method or, for a constant, by its text.
func unshown(t *testing.T, shown string, sources ...string) (names []string) {
	t.Helper()
	for _, e := range exports(t, sources) {
		qualifier, full := e.pkg, e.pkg+"."+e.name
		if e.owner != "" {
			qualifier, full = "", e.pkg+"."+e.owner+"."+e.name
		}
		named := regexp.MustCompile("(`|" + qualifier + `\.)` + e.name + `\b`).MatchString(shown)
		if !named && (e.text == "" || !strings.Contains(shown, "`"+e.text+"`")) {
			names = append(names, full)
		}
	}
	return names
}

// exports leaves out what users meet without being told: fields, the methods
// that fmt calls, and the types that other exports take, return or hold.
func exports(t *testing.T, sources []string) (all []export) {
	t.Helper()
	met := map[string]bool{}
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(n ast.Node) bool {
			e := export{pkg: file.Name.Name}
			switch n := n.(type) {
			case *ast.FuncDecl:
				if e.name = n.Name.Name; n.Recv != nil {
					if e.owner = strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*"); !ast.IsExported(e.owner) {
						return false
					}
				}
				all, n.Recv, n.Body = append(all, e), nil, nil
			case *ast.TypeSpec:
				e.name = n.Name.Name
				all = append(all, e)
			case *ast.ValueSpec:
				for i, name := range n.Names {
					if e.name = name.Name; i < len(n.Values) {
						e.text, _ = strconv.Unquote(types.ExprString(n.Values[i])) // or else it is no string
					}
					all = append(all, e)
				}
				meet(met, n.Type)
			case *ast.Field:
				meet(met, n.Type)
			}
			return true
		})
	}
	return slices.DeleteFunc(all, func(e export) bool { return e.owner == "" && met[e.name] || e.name == "String" || e.name == "GoString" })
}

// meet notes the package's own names in a type.
func meet(met map[string]bool, kind ast.Expr) {
	if kind == nil {
		return
	}
	for _, name := range qualified.FindAllString(types.ExprString(kind), -1) {
		met[name] = true
	}
}

var qualified = regexp.MustCompile(`\w+(\.\w+)?`)
