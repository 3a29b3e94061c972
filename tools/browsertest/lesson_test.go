package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A user changes one path in the lesson. Their file has other ids, other steps and another format.
func TestYourDataRunsOnAnotherFile(t *testing.T) {
	const path = "data/pancakes.csv"
	lesson, err := os.ReadFile(filepath.Join(checkout, "notebooks/05-your-data.ipynb"))
	check(t, err)
	call := func(path string) []byte { return fmt.Appendf(nil, `corpus.Files(\"%s\")`, path) }
	if n := bytes.Count(lesson, call(path)); n != 1 {
		t.Fatalf("the lesson reads %s in %d places", path, n)
	}
	example, err := os.ReadFile(filepath.Join(checkout, "datasets/examples/vending.tsv"))
	check(t, err)
	// Each answer is a paragraph, and the lesson's first correction is of a piece of the first.
	answers, last := "respondent\tanswer\nperson-0\tI find the machine. Flour in bowl. I take my snack.", ""
	for _, row := range strings.Split(strings.TrimSpace(string(example)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		if cells[0] != last {
			answers, last = answers+"\nperson-"+cells[0]+"\t", cells[0]
		}
		answers += strings.TrimSuffix(cells[1], ".") + ". "
	}

	dir := t.TempDir()
	notebook := filepath.Join(dir, "lesson.ipynb")
	write(t, filepath.Join(dir, "my answers.tsv"), []byte(answers))
	write(t, notebook, bytes.Replace(lesson, call(path), call("my answers.tsv"), 1))
	if out, err := exec.Command(filepath.Join(checkout, "tools/run-notebooks"), dir, notebook).CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}

	executed, err := os.ReadFile(notebook)
	check(t, err)
	if !bytes.Contains(executed, []byte(">person-")) {
		t.Error("no table shows a write-up of the file")
	}
	if skipped := regexp.MustCompile(`Skipped: [^"]*\\"(\w+) in bowl`).FindSubmatch(executed); skipped == nil || string(skipped[1]) != "eggs" {
		t.Errorf("the first correction that was skipped is %q, and should be that of the eggs", skipped)
	}
	report, err := os.ReadFile(filepath.Join(dir, "results/05-your-data/report.html"))
	check(t, err)
	if !bytes.Contains(report, []byte("walk up to the machine")) || bytes.Contains(report, []byte("pancake")) {
		t.Error("the report is not of the user's file")
	}
}

// restartInAStudy builds one small table from the first cell of the thesis's lesson.
func restartInAStudy(l *lab) {
	content, err := os.ReadFile(filepath.Join(checkout, "notebooks/02-thesis.ipynb"))
	check(l.t, err)
	var lesson struct{ Cells []struct{ Source []string } }
	check(l.t, json.Unmarshal(content, &lesson))
	l.open("study.ipynb", notebookOf(l.t, strings.Join(lesson.Cells[1].Source, ""),
		"%%\nstudy.Config.Iterations = 7\nbuild(\"table-8.6\")\nnb.Show(\"Fits are in \" + study.Cache + \".\")"), true)
	fits := func() (files []os.FileInfo) {
		l.run(0)
		l.run(1)
		paths, err := filepath.Glob(filepath.Join(l.awaitText(outputOf(1), `Fits are in (.*)\.`)[1], "*_7_*.fit"))
		check(l.t, err)
		for _, path := range paths {
			file, err := os.Stat(path)
			check(l.t, err)
			files = append(files, file)
		}
		return files
	}
	before := fits()
	eval[bool](l, panel+`.sessionContext.restartKernel().then(() => true)`)
	if after := fits(); len(before) == 0 || !slices.EqualFunc(before, after, os.SameFile) {
		l.t.Errorf("the %d fits from before the restart are not the %d after it", len(before), len(after))
	}
}
