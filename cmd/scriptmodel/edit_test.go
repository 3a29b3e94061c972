//go:build unix

package main_test

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// teaLog has the events boil, heat, milk and drink. Only York adds milk.
func teaLog(t *testing.T) string {
	t.Helper()
	rows := "esd,text,site\n"
	for i, id := range strings.Fields("a b c d e f g h i j k l m n o p q r s t") {
		for _, step := range [][]string{{"boil water,York", "add milk,York", "drink tea,York"}, {"heat water,Bath", "drink tea,Bath"}}[i%2] {
			rows += "secret-" + id + "," + step + "\n"
		}
	}
	return file(t, "tea.csv", rows)
}

func TestEditAndReplay(t *testing.T) {
	fitted, edited, again := t.TempDir(), t.TempDir(), t.TempDir()
	mentions(t, succeeds(t, command("fit", teaLog(t), "--group-column", "site", "--out", fitted)).stdout, "differ in 4 of the 6")
	before := snapshot(t, fitted)
	got := succeeds(t, command("edit", fitted, "--merge", "1,2", "--rename", "1=<b>hot, water", "--move", "secret-a:3=0", "--out", edited))
	mentions(t, got.stdout, "3 events", "Edit 3: renamed", "differ in 2 of the 5")
	sameFiles(t, fitted, before)
	report := read(t, edited, "report.html")
	if mentions(t, report, "&lt;b&gt;hot, water", "moved 1 step to no event"); strings.Contains(report+read(t, edited, "edits.csv"), "secret") {
		t.Error("an id is shown")
	}

	succeeds(t, command("edit", fitted, "--replay", edited, "--out", again))
	if read(t, again, "assignments.csv") != read(t, edited, "assignments.csv") {
		t.Error("a replay gives other labels")
	}
	labels := t.TempDir()
	succeeds(t, command("label", edited, file(t, "new.txt", "heat water\ndrink tea\n"), "--out", labels))
	mentions(t, read(t, labels, "assignments.csv"), `heat water,1,"<b>hot, water"`)
}

func TestARefitKeepsTheEditsAndTheEditedModel(t *testing.T) {
	dir, steps := t.TempDir(), teaLog(t)
	succeeds(t, command("fit", steps, "--out", dir))
	succeeds(t, command("edit", dir, "--events", "2", "--out", dir))
	succeeds(t, command("edit", dir, "--rename", "1=my own name", "--out", dir))
	model, more := read(t, dir, "model.scriptmodel"), file(t, "more.csv", read(t, steps)+"z,boil water,York\nz,drink tea,York\n")
	refit := succeeds(t, command("fit", more, "--out", dir))
	mentions(t, refit.stdout, "2 events", "21 write-ups", "my own name")
	if mentions(t, refit.stderr, "backup-3"); read(t, dir, "backup-3", "model.scriptmodel") != model {
		t.Error("the edited model is lost")
	}
	if got := succeeds(t, command("fit", "--example", "shower", "--out", dir)).stdout; strings.Contains(got, "Edit 1") {
		t.Errorf("another task has the edits:\n%s", got)
	}
}

func TestEditSaysWhatIsWrong(t *testing.T) {
	fitted, out := t.TempDir(), filepath.Join(t.TempDir(), "out")
	succeeds(t, command("fit", teaLog(t), "--out", fitted))
	for flag, want := range map[string]string{
		"--exact": "say what to change", "--merge=1": "two or more", "--merge=1,9": "no event 9", "--rename=pay": "N=NAME", "--events=0": "at least 1",
		"--move=a=1": "ESD:POSITION=N", "--split-off=a": "NAME=STEP", "--split=x": "number", "--replay=" + fitted: "has no edits",
		"--corrections=" + file(t, "bad.csv", "esd,position,event\nz,1,1\n"): "bad.csv: line 2",
	} {
		fails(t, command("edit", fitted, flag, "--out", out), want)
	}
}

func TestOnlyNamedColumnsReachAnyFile(t *testing.T) {
	rows := "esd,text,site,age,email,note\n"
	for i := range 12 {
		for j, step := range []string{"boil water", "get a cup", "drink tea"} {
			rows += fmt.Sprintf("p%d,%s %s,site-%d,aged-%d,private-x%[1]d@example.org,private-x-%[1]d-%[6]d\n", i, step, strings.Repeat("now ", i), i%2, 20+i, j)
		}
	}
	input, fitted, edited, labels := file(t, "tea.csv", rows), t.TempDir(), t.TempDir(), t.TempDir()
	columns := []string{"--esd-column", "esd", "--text-column", "text", "--keep-column", "age"}
	succeeds(t, command(append([]string{"fit", input, "--group-column", "site", "--out", fitted}, columns...)...))
	succeeds(t, command("edit", fitted, "--rename", "1=heat", "--out", edited))
	succeeds(t, command(append([]string{"label", fitted, input, "--out", labels}, columns...)...))
	for _, dir := range []string{fitted, edited, labels} {
		for name, data := range snapshot(t, dir) {
			if strings.Contains(string(data), "private-x") {
				t.Errorf("%s holds a column that was not named", name)
			}
		}
		mentions(t, read(t, dir, "assignments.csv"), "aged-31")
	}
	model, err := scriptmodel.Load(filepath.Join(edited, "model.scriptmodel"))
	check(t, err)
	if got := fmt.Sprint(model.Corpus().Values(0, 0), model.Corpus().ESDs[0].Steps[0].Values); got != "[site-0 aged-20] []" {
		t.Errorf("the model holds %s", got)
	}
}

func TestAnswersInTheReviewAreCredited(t *testing.T) {
	fitted, answered := t.TempDir(), t.TempDir()
	succeeds(t, command("fit", "--example", "coffee", "--out", fitted))
	rows, err := csv.NewReader(strings.NewReader(read(t, fitted, "review.csv"))).ReadAll()
	check(t, err)
	rows[1][slices.Index(rows[0], "answer")] = "my word"
	var filled strings.Builder
	check(t, csv.NewWriter(&filled).WriteAll(rows))
	got := succeeds(t, command("edit", fitted, "--corrections", file(t, "filled.csv", filled.String()), "--by", "robot", "--model-labelled", "--out", answered))
	mentions(t, got.stdout, "my word", "took 1 answer by robot (model-labelled)")
	for _, name := range []string{"assignments.csv", "events.csv", "edits.csv", "report.html"} {
		mentions(t, read(t, answered, name), "robot (model-labelled)")
	}
}
