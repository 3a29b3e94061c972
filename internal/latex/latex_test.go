package latex

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

func TestRounding(t *testing.T) {
	for want, values := range map[string][]float64{
		"0.769|1.000|0.000|":        {0.76923, 1, -1e-9, math.NaN()},
		"12.3|$-$0.5":               {12.345, -0.52},
		"1235|2":                    {1234.56, 2},
		"3|40":                      {3, 40},
		"0.0004|0.0001":             {0.00042, 0.0001},
		`$1.2\times10^{-9}$`:        {1.23e-9},
		`$\infty$|$-$$\infty$|2.50`: {math.Inf(1), math.Inf(-1), 2.5},
	} {
		if got := strings.Join(numbers(values, false), "|"); got != want {
			t.Errorf("%v is written %s, want %s", values, got, want)
		}
	}
	if got := numbers([]float64{1e-8, 0.0312}, true); !slices.Equal(got, []string{"$<$0.001", "0.031"}) {
		t.Errorf("p-values are written %q", got)
	}
}

func TestGreekWordsAreNotSymbols(t *testing.T) {
	if got := Escape("ρ of νερό"); got != `$\rho$ of νερό` {
		t.Errorf("got %s", got)
	}
}

func TestABrokenTableIsAnError(t *testing.T) {
	for _, df := range []dataframe.DataFrame{{}, table.New(table.Int("a")).Frame().Select("b")} {
		if _, err := Tabular(df); err == nil {
			t.Errorf("%v was written", df)
		}
	}
}

func TestTextStaysTextInACompiledPaper(t *testing.T) {
	for _, program := range []string{"pdflatex", "pdftotext"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	steps := []string{`\input{other}`, "[1] 50% & $5 #2", "* a--b <c> |d|", "}{", "two\n\nlines"}
	rows := table.New(table.Text("step_text %"), table.Float("ρ"))
	for range 2 * linesPerFloat {
		rows.Add("crème brûlée ~ x^2_y", math.NaN())
	}
	for _, step := range steps {
		rows.Add(step, 0.5)
	}
	long, err := Table(rows.Frame(), `100% of "steps"`, "tab:steps")
	if err != nil {
		t.Fatal(err)
	}
	empty, err := Table(table.New(table.Int("n")).Frame(), "nothing", "tab:empty")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, source := range map[string]string{"tables.tex": long + empty, "paper.tex": Paper([]string{"tables.tex"})} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out []byte
	for _, command := range [][]string{{"pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"}, {"pdftotext", "-layout", "paper.pdf", "-"}} {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		if out, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, out)
		}
	}
	printed := strings.Join(strings.Fields(strings.ReplaceAll(string(out), "∗", "*")), "")
	for _, step := range append(steps, "continued", "nothing") {
		if !strings.Contains(printed, strings.Join(strings.Fields(step), "")) {
			t.Errorf("the paper lacks %q:\n%s", step, out)
		}
	}
}
