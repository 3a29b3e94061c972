package nb

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestMessagesNameFields(t *testing.T) {
	for message, want := range map[string]string{
		"setting event-types is 300":                                                  "setting EventTypes is 300",
		"types times chains is 9: lower event-types or chains":                        "types times chains is 9: lower EventTypes or Chains",
		"setting moves is thesis: set repeat-plus to 0.":                              "setting Moves is thesis: set RepeatPlus to 0.",
		"give --esd-column \"--run\", --keep-column or --out":                         "give Input.ESDColumn \"--run\", Input.Keep or --out",
		"3 draws after the burn-in. Set chains to 4.":                                 "3 draws after the burn-in. Set Chains to 4.",
		"as with --sheet 'Ann 2' (Input.Sheet)":                                       "as with Input.Sheet 'Ann 2'",
		"These work:\n  --layout long --esd-column a,b\n  --pattern '\\d --x '\\''s'": "These work:\n  corpus.Input{Layout: \"long\", ESDColumn: \"a,b\"}\n  corpus.Input{Pattern: \"\\\\d --x 's\"}",
		"choose one with --sheet (Input.Sheet)":                                       "choose one with Input.Sheet",
		"name it with --encoding NAME (Input.Encoding)":                               "name it with Input.Encoding",
		"choose with --layout long or wide (Input.Layout)":                            "choose with Input.Layout long or wide",
		`data/no-gmm/burn-in.csv: no step "set gamma \" no-gmm"`:                      `data/no-gmm/burn-in.csv: no step "set gamma \" no-gmm"`,
	} {
		if got := inGoTerms(message); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	for _, setting := range scriptmodel.Settings() {
		if fieldOf(setting.Name) == "" {
			t.Errorf("no field is named after %s", setting.Name)
		}
	}
}

// Each flag that a message of the library names must have a name in Go. Those of
// package experiments are the command's own.
func TestNoMessageKeepsAFlag(t *testing.T) {
	flag := regexp.MustCompile(`\B--[a-z][a-z-]+`)
	Check(filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"nb", "experiments"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		ast.Inspect(Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				if shown := inGoTerms(Must(strconv.Unquote(literal.Value))); flag.MatchString(shown) {
					t.Errorf("%s: a notebook would show %q", path, shown)
				}
			}
			return true
		})
		return nil
	}))
}
