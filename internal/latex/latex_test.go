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
	steps := []string{`\input{other}`, "[1] 50% & $5 #2", "* a--b <c> |d|", "}{", "two\n\nlines"}
	rows := table.New(table.Text("step_text %"), table.Float("ρ"))
	for range 2 * linesPerPage {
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
	out, _ := compile(t, Paper([]string{"tables.tex"}), long+empty)
	printed := strings.Join(strings.Fields(strings.ReplaceAll(out, "∗", "*")), "")
	for _, step := range append(steps, "continued", "nothing") {
		if !strings.Contains(printed, strings.Join(strings.Fields(step), "")) {
			t.Errorf("the paper lacks %q:\n%s", step, out)
		}
	}
}

// compile returns the text and the log of a document that reads in tables.tex.
func compile(t *testing.T, document, tables string) (text, log string) {
	t.Helper()
	dir := t.TempDir()
	for name, source := range map[string]string{"tables.tex": tables, "paper.tex": document} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(program string, args ...string) string {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, out[max(0, len(out)-2000):])
		}
		return string(out)
	}
	log = run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	return run("pdftotext", "-layout", "paper.pdf", "-"), log
}

func inArticle(t *testing.T, rows *table.Builder, packages string) (text, log string) {
	t.Helper()
	source, err := Tabular(rows.Frame())
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, `\documentclass{article}\usepackage{`+packages+`}\begin{document}\input{tables}\end{document}`, source)
}

func TestNoCharacterStopsPDFLaTeX(t *testing.T) {
	rows := table.New(table.Text("text"))
	rows.Add("1⅓ cups, 5 μg, phở, 茶 ☕️")
	for _, block := range [][2]rune{{0xa0, 0x530}, {0x1e00, 0x2200}, {0x2400, 0x2430}, {0x25a0, 0x2700}, {0xfb00, 0xfb07}} {
		for r := block[0]; r < block[1]; r += 4 {
			rows.Add(string([]rune{r, ' ', r + 1, ' ', r + 2, r + 3}))
		}
	}
	text, _ := inArticle(t, rows, "booktabs")
	for _, want := range []string{"1 1/3 cups", "pho", "[U+8336]"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q: %.100s", want, text)
		}
	}
}

func TestALongAndWideTableStaysOnThePage(t *testing.T) {
	rows := table.New(table.Text("gold"), table.Text("text"), table.Text("name"), table.Float("share_of_gold"), table.Int("steps"))
	for i := range 120 {
		rows.Add("get_the_ingredients_from_the_cupboard", strings.Repeat("stir the batter well ", 1+i%7), "preheat the oven to a moderate heat", 0.5, i)
	}
	for _, packages := range []string{"booktabs", "booktabs,graphicx"} {
		if text, log := inArticle(t, rows, packages); strings.Contains(log, "Overfull") || !strings.Contains(text, "119") {
			t.Errorf("with %s:\n%s", packages, log)
		}
	}
}
