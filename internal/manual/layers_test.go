package manual

import (
	"path"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/scriptmodel/toolkit"

// layers gives each package its row in the table of docs/architecture.md, from the top.
type layers map[string]int

var quoted = regexp.MustCompile("`([^`]+)`")

func readLayers(architecture string) layers {
	_, table, _ := strings.Cut(architecture, "| Packages | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := layers{}
	for row, line := range strings.Split(table, "\n") {
		for _, name := range quoted.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
			if !strings.HasPrefix(name[1], "/") {
				name[1] = "/scriptmodel/" + name[1]
			}
			rows[module+name[1]] = row
		}
	}
	return rows
}

// entry returns the package's name in the table, or that of the package that it is part of.
func (l layers) entry(pkg string) (name string, found bool) {
	for name = pkg; name != "."; name = path.Dir(name) {
		if _, found := l[name]; found && (name == pkg || name != module+"/scriptmodel") {
			return name, true
		}
	}
	return "", false
}

// faults takes a line for each package: its path, and those of its imports.
func (l layers) faults(imports string) (faults []string) {
	used := map[string]bool{}
	for line := range strings.Lines(imports) {
		paths := strings.Fields(line)
		from, found := l.entry(paths[0])
		if used[from] = true; !found {
			faults = append(faults, paths[0]+" is in no row")
		}
		for _, imported := range paths[1:] {
			if to, ours := l.entry(imported); found && ours && to != from && l[to] <= l[from] {
				faults = append(faults, paths[0]+" imports "+imported+", which is not below it")
			}
		}
	}
	for name := range l {
		if !used[name] {
			faults = append(faults, name+" does not exist")
		}
	}
	return faults
}

func TestPackagesKeepToTheirLayers(t *testing.T) {
	imports := runGo(t, root, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for _, fault := range readLayers(string(read(t, root+"/docs/architecture.md"))).faults(imports) {
		t.Error(fault)
	}
}

func TestBrokenLayersAreFound(t *testing.T) {
	l := readLayers("| Packages | Job |\n|---|---|\n| `/top`, `/beside` | Uses `/low` |\n| `/low` | |\n\nMore")
	for imports, want := range map[string]int{
		"@/top fmt @/low @/top/part\n@/top/part @/low\n@/beside\n@/low": 0,
		"@/top\n@/beside\n@/low @/top/part":                             1,
		"@/top @/beside\n@/beside\n@/low":                               1,
		"@/top\n@/beside\n@/low\n@/new":                                 1,
		"@/top\n@/low":                                                  1,
	} {
		if got := l.faults(strings.ReplaceAll(imports, "@", module)); len(got) != want {
			t.Errorf("%q has the faults %q", imports, got)
		}
	}
}
