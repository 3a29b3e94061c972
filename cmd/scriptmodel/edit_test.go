//go:build unix

package main_test

import (
	"path/filepath"
	"strings"
	"testing"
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
	mentions(t, succeeds(t, command("fit", teaLog(t), "--group-column", "site", "--out", fitted)).stdout, "differ in 3 of the 4")
	before := snapshot(t, fitted)
	got := succeeds(t, command("edit", fitted, "--merge", "1,2", "--rename", "1=<b>hot, water", "--move", "secret-a:3=0", "--out", edited))
	mentions(t, got.stdout, "3 events", "Edit 3: renamed", "differ in 1 of the 3")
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

func TestARefitKeepsAnEditedModel(t *testing.T) {
	dir, steps := t.TempDir(), teaLog(t)
	succeeds(t, command("fit", steps, "--out", dir))
	succeeds(t, command("edit", dir, "--events", "2", "--out", dir))
	model := read(t, dir, "model.scriptmodel")
	mentions(t, succeeds(t, command("fit", steps, "--out", dir)).stderr, "backup-2")
	if read(t, dir, "backup-2", "model.scriptmodel") != model {
		t.Error("the edited model is lost")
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
