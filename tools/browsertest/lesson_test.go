package browsertest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	answers := "respondent\tanswer\n"
	for _, row := range strings.Split(strings.TrimSpace(string(example)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		answers += fmt.Sprintf("person-%s\t%s\n", cells[0], cells[1])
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
	report, err := os.ReadFile(filepath.Join(dir, "results/05-your-data/report.html"))
	check(t, err)
	if !bytes.Contains(report, []byte("walk up to the machine")) || bytes.Contains(report, []byte("pancake")) {
		t.Error("the report is not of the user's file")
	}
}
